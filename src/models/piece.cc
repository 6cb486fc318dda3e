#include "models/piece.h"

#include <map>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "hlo/graph.h"
#include "hlo/mesh/devices.h"
#include "models/operations.h"
#include "models/tuples.h"
#include "reduce/slices.h"

namespace hlofuzz::models {

namespace {

class PieceBuilder {
 public:
  PieceBuilder(const Module& whole, const IdSet& given)
      : whole_(whole), given_(given) {
    module_.name = whole.name;
    module_.attributes = whole.attributes;
    module_.entry =
        module_.AddComputation(whole.computations[whole.entry].name);
  }

  Piece Build(absl::Span<const Part> results) && {
    for (const Part& result : results)
      made_[KeyOf(result.id, result.sample, /*is_result=*/true)];
    // An operand has a lower id, so it comes later in the map.
    for (auto entry = made_.begin(); entry != made_.end(); ++entry) {
      const auto& [id, is_computed, sample] = entry->first;
      if (!is_computed) continue;
      const SampleSources sources = SourcesOf(whole_, whole_[id], sample);
      for (size_t i = 0; i < sources.operands.size(); ++i)
        made_[KeyOf(whole_[id].operands[i], sources.operands[i])];
    }
    for (auto entry = made_.rbegin(); entry != made_.rend(); ++entry) {
      const auto& [id, is_computed, sample] = entry->first;
      entry->second =
          is_computed ? AddComputed(id, sample) : AddInput(id, sample);
    }
    IdList ids;
    for (const Part& result : results)
      ids.push_back(made_[KeyOf(result.id, result.sample, /*is_result=*/true)]);
    const InstructionId root = AddTuple(module_, module_.entry, ids);
    module_.computations[module_.entry].root = root;
    CopyCallees();
    MakeNamesUnique(module_);
    Compact(module_);
    return std::move(piece_);
  }

 private:
  // The flag says whether it is computed, or else an input.
  using Key = std::tuple<InstructionId, bool, Sample>;

  Key KeyOf(InstructionId id, const Sample& sample,
            bool is_result = false) const {
    return {
        id,
        whole_[id].opcode != "parameter" && (is_result || !given_.contains(id)),
        sample};
  }

  std::string ShapeOf(InstructionId id, const Sample& sample) const {
    if (sample.empty()) return whole_[id].shape;
    const ArrayShape array = *ArrayOf(whole_[id]);
    return ArrayShape{array.type, SizesOf(sample, array.dimensions)}.text();
  }

  InstructionId AddInput(InstructionId id, const Sample& sample) {
    const InstructionId added = AddParameter(
        module_, module_.entry, ShapeOf(id, sample), std::ssize(piece_.inputs));
    module_[added].name = whole_[id].name;
    module_[added].attributes = OnlySharding(whole_[id]);
    piece_.inputs.push_back({id, sample});
    return added;
  }

  InstructionId AddComputed(InstructionId id, const Sample& sample) {
    const SampleSources sources = SourcesOf(whole_, whole_[id], sample);
    const auto [base, is_new] = bases_.try_emplace({id, sources.computed});
    if (is_new) {
      Instruction copy = whole_[id];
      copy.shape = ShapeOf(id, sources.computed);
      for (size_t i = 0; i < copy.operands.size(); ++i)
        copy.operands[i] = made_[KeyOf(copy.operands[i], sources.operands[i])];
      base->second = module_.Add(module_.entry, std::move(copy));
      if (piece_.computed.empty() || piece_.computed.back() != id)
        piece_.computed.push_back(id);
    }
    InstructionId made = base->second;
    for (size_t d = 0; d < sample.size(); ++d) {
      if (!sample[d].empty() &&
          (sources.computed.empty() || sources.computed[d].empty()))
        made = AddPick(made, d, sample[d]);
    }
    return made;
  }

  InstructionId AddPick(InstructionId operand, int64_t dimension,
                        const Dimensions& indices) {
    ArrayShape shape = *ArrayOf(module_[operand]);
    Dimensions others = FirstDevices(shape.rank()), slice = shape.dimensions;
    std::erase(others, dimension);
    slice[dimension] = 1;
    shape.dimensions[dimension] = std::ssize(indices);
    const auto braced = [](const Dimensions& list) {
      return absl::StrCat("{", absl::StrJoin(list, ","), "}");
    };
    const InstructionId list = module_.Add(
        module_.entry, {.opcode = "constant",
                        .name = "sampled",
                        .shape = absl::StrCat("s64[", indices.size(), "]"),
                        .literal = braced(indices)});
    return module_.Add(
        module_.entry,
        {.operands = {operand, list},
         .opcode = "gather",
         .name = "sampled",
         .shape = shape.text(),
         .attributes = {{"offset_dims", braced(others)},
                        {"collapsed_slice_dims", braced({dimension})},
                        {"start_index_map", braced({dimension})},
                        {"index_vector_dim", "1"},
                        {"slice_sizes", braced(slice)}}});
  }

  // Until then, callees have the ids of the whole program.
  void CopyCallees() {
    absl::flat_hash_map<ComputationId, ComputationId> copies;
    for (InstructionId id = 0; id < std::ssize(module_.instructions); ++id) {
      for (size_t i = 0; i < module_[id].callees.size(); ++i) {
        const auto [copy, is_new] =
            copies.try_emplace(module_[id].callees[i].id);
        if (is_new)
          copy->second = CopyComputation(whole_.computations[copy->first]);
        module_[id].callees[i].id = copy->second;
      }
    }
  }

  ComputationId CopyComputation(const Computation& original) {
    const ComputationId copy = module_.AddComputation(original.name);
    // The ids of a compact module's computation are consecutive.
    const InstructionId shift =
        static_cast<InstructionId>(module_.instructions.size()) -
        original.instructions[0];
    for (InstructionId id : original.instructions) {
      for (InstructionId& operand :
           module_[module_.Add(copy, whole_[id])].operands)
        operand += shift;
    }
    module_.computations[copy].root = original.root + shift;
    return copy;
  }

  const Module& whole_;
  const IdSet& given_;
  Piece piece_;
  Module& module_ = piece_.module;
  std::map<Key, InstructionId, std::greater<>> made_;
  // What instructions compute, before a sample is picked from that.
  std::map<std::pair<InstructionId, Sample>, InstructionId> bases_;
};

}  // namespace

Piece Piece::Of(const Module& whole, absl::Span<const Part> results,
                const IdSet& given) {
  return PieceBuilder(whole, given).Build(results);
}

Piece Piece::Of(const Module& whole, IdSpan results, const IdSet& given) {
  std::vector<Part> parts;
  for (InstructionId id : results) parts.push_back({id});
  return Of(whole, parts, given);
}

}  // namespace hlofuzz::models
