#include "subject/jaxlib/shardy.h"

#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "hlo/graph.h"
#include "hlo/mesh/collectives.h"
#include "hlo/shape.h"

namespace hlofuzz::jaxlib {

namespace {

constexpr char kNotForShardy[] =
    "the mesh for Shardy cannot express a sharding";

std::string AxisName(int64_t axis) {
  return Quoted(std::string(1, static_cast<char>('a' + axis)));
}

// Such as <@mesh, [{"a", "b"}, {}]>. It tries the axes in every order.
std::optional<std::string> SpecOf(const Sharding& sharding, int rank,
                                  const Dimensions& mesh) {
  const Dimensions devices = FirstDevices(ElementCount(mesh));
  const MeshAxes axes = AxesOfMesh(mesh);
  if (sharding.devices.size() == 1) return std::nullopt;
  Dimensions order = FirstDevices(std::ssize(mesh));
  do {
    std::vector<MeshAxes> dimensions(rank);
    std::vector<std::string> lists;
    auto next = order.begin();
    for (int d = 0; d < rank; ++d) {
      std::vector<std::string> names;
      for (int64_t tiles = 1; !sharding.tiles.empty() &&
                              tiles < sharding.tiles[d] && next != order.end();
           tiles *= mesh[*next++]) {
        dimensions[d].push_back(axes[*next]);
        names.push_back(AxisName(*next));
      }
      lists.push_back("{" + absl::StrJoin(names, ", ") + "}");
    }
    const Sharding tried = Sharding::Along(devices, dimensions);
    const auto has_same_tile = [&](int64_t device) {
      return tried.TileOf(device) == sharding.TileOf(device);
    };
    if ((tried.tiles == sharding.tiles || ElementCount(sharding.tiles) == 1) &&
        std::ranges::all_of(devices, has_same_tile))
      return "<@mesh, [" + absl::StrJoin(lists, ", ") + "]>";
  } while (std::ranges::next_permutation(order).found);
  return std::nullopt;
}

class ShardyMove {
 public:
  ShardyMove(Module& module, const Dimensions& mesh)
      : module_(module), mesh_(mesh) {}

  absl::StatusOr<Json> Run() {
    HLOFUZZ_RETURN_IF_ERROR(TakeOutShardings());
    std::vector<std::string> sizes, names;
    for (int64_t axis = 0; axis < std::ssize(mesh_); ++axis)
      sizes.push_back(
          absl::StrCat(names.emplace_back(AxisName(axis)), "=", mesh_[axis]));
    Json fields = {{"mesh", absl::StrJoin(sizes, ", ")},
                   {"axes", absl::StrJoin(names, ", ")},
                   {"arguments", Json::array()},
                   {"results", Json::array()}};
    for (InstructionId id : ParametersOf(module_, module_.entry)) {
      if (IsTupleShape(module_[id].shape)) return Skip(kNotForShardy);
      fields["arguments"].push_back(even_.contains(id) ? specs_[id] : "");
    }
    if (const InstructionId root = module_.computations[module_.entry].root;
        even_.contains(root))
      fields["results"].push_back(specs_[root]);
    for (InstructionId id : ParametersOf(module_, module_.entry)) {
      if (even_.contains(id)) specs_.erase(id);
    }

    HLOFUZZ_RETURN_IF_ERROR(MoveRegions());
    for (const auto& [id, spec] : specs_) Constrain(id, spec);
    for (ComputationId id : module_.ComputationIds())
      module_.computations[id].instructions = *TopologicalOrder(module_, id);
    // Shardy would take one of this name for a region in its own encoding.
    for (Computation& computation : module_.computations)
      absl::StrReplaceAll({{"xla.sdy.", ""}}, &computation.name);
    MakeNamesUnique(module_);
    return fields;
  }

 private:
  absl::Status TakeOutShardings() {
    for (InstructionId id = 0; id < module_.instructions.size(); ++id) {
      const std::optional<Sharding> sharding = ShardingOf(module_[id]);
      if (!EraseAttribute(module_[id].attributes, "sharding") ||
          (sharding && sharding->is_manual))
        continue;
      const auto arrays = ArraysOf(module_[id].shape);
      const auto spec =
          sharding && !IsTupleShape(module_[id].shape) && !arrays->empty()
              ? SpecOf(*sharding, arrays->front().rank(), mesh_)
              : std::nullopt;
      if (!spec) return Skip(kNotForShardy);
      specs_[id] = *spec;
      if (sharding->Divides(arrays->front().dimensions)) even_.insert(id);
    }
    return absl::OkStatus();
  }

  // Each becomes one custom call, from whole arrays to a whole array.
  absl::Status MoveRegions() {
    std::vector<InstructionId> ends;
    for (const auto& [id, spec] : specs_) {
      if (IsCustomCall(module_[id], kToWhole)) ends.push_back(id);
    }
    std::vector<InstructionId> unused;
    for (InstructionId end : ends) {
      const InstructionId last = module_[end].operands[0],
                          call = module_[last].operands[0];
      if (module_[call].opcode != "call")
        return Skip("a manual region for Shardy has one result");
      Instruction& region = module_[end];
      region.operands.clear();
      std::vector<std::string> inputs;
      for (InstructionId shard : module_[call].operands) {
        if (!IsCustomCall(module_[shard], kToShard)) return Skip(kNotForShardy);
        const InstructionId cut = module_[shard].operands[0];
        region.operands.push_back(module_[cut].operands[0]);
        inputs.push_back(specs_[cut]);
        unused.insert(unused.end(), {shard, cut});
      }
      unused.insert(unused.end(), {last, call});
      region.callees = {{"called_computations", module_[call].callees[0].id}};
      MakeCarrier(region, "sdy.manual_computation",
                  absl::StrJoin(inputs, ", ") + ";" + specs_[end]);
      specs_.erase(end);
    }
    // Users first.
    std::ranges::sort(unused, std::greater());
    for (InstructionId id : unused) {
      if (!module_.HasInstruction(id) || IsUsed(id)) continue;
      module_.Remove(id);
      specs_.erase(id);
    }
    return absl::OkStatus();
  }

  bool IsUsed(InstructionId id) const {
    const Computation& parent = module_.computations[module_[id].parent];
    return parent.root == id ||
           std::ranges::any_of(parent.instructions, [&](InstructionId user) {
             return std::ranges::count(module_[user].operands, id) > 0;
           });
  }

  static void MakeCarrier(Instruction& instruction, const char* operation,
                          const std::string& specs) {
    instruction.opcode = "custom-call";
    instruction.attributes = {{"custom_call_target", Quoted(operation)},
                              {"backend_config", Quoted(specs)}};
  }

  void Constrain(InstructionId id, const std::string& spec) {
    if (!IsCustomCall(module_[id], kConstraint)) {
      const InstructionId moved =
          module_.Add(module_[id].parent, Instruction(module_[id]));
      module_[id].operands = {moved};
      module_[id].callees.clear();
      module_[id].literal.clear();
    }
    MakeCarrier(module_[id], "sdy.sharding_constraint", spec);
  }

  Module& module_;
  const Dimensions& mesh_;
  std::map<InstructionId, std::string> specs_;
  // JAX can give the others only to inner values.
  std::set<InstructionId> even_;
};

}  // namespace

absl::StatusOr<Json> MoveToShardy(Module& module, const Dimensions& mesh) {
  if (ElementCount(mesh) != DevicesOf(module).partitions)
    return Skip(kNotForShardy);
  return ShardyMove(module, mesh).Run();
}

}  // namespace hlofuzz::jaxlib
