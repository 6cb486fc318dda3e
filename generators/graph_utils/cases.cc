#include "generators/graph_utils/cases.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "hlo/graph.h"
#include "hlo/shape.h"

namespace hlofuzz {

scripts::Cycles GenerateCycleScript(Sampler& sampler) {
  using Edit = scripts::Cycles::Edit;
  scripts::Cycles script;
  const int nodes = sampler.Between(2, sampler.Chance(30) ? 32 : 10),
            insertions = sampler.Between(50, 95);
  // Edges that mostly run one way make long paths, against the order of the
  // nodes' births.
  const int backwards = sampler.Pick(std::array{50, 90, 10});
  // Some nodes then have many edges.
  const bool has_hubs = sampler.Chance(30);
  const auto draw_end = [&] {
    return has_hubs && sampler.Chance(50) ? sampler.Draw(3) * (nodes - 1) / 2
                                          : sampler.Draw(nodes);
  };
  // In a dense graph, both ends of a contracted edge have many others.
  const int first_edges = sampler.Chance(10) ? nodes * nodes / 3 : 1;
  for (int count =
           first_edges - 1 +
           (sampler.Chance(25) ? 5 * nodes : sampler.DrawCount(5 * nodes));
       count > 0; --count) {
    Edit edit;
    if (script.edits_size() < first_edges || sampler.Chance(insertions)) {
      const auto [low, high] = std::minmax({draw_end(), draw_end()});
      const bool is_backwards = sampler.Chance(backwards);
      edit.set_from(is_backwards ? high : low);
      edit.set_to(is_backwards ? low : high);
    } else {
      edit = sampler.Pick(script.edits());
      edit.set_kind(
          sampler.Pick(std::array{Edit::REMOVE_EDGE, Edit::CONTRACT_EDGE,
                                  Edit::CONTRACT_EDGE, Edit::REMOVE_NODE}));
    }
    if (edit.kind() == Edit::REMOVE_EDGE && sampler.Chance(1))
      edit.set_kind(Edit::REMOVE_ANY_EDGE);
    *script.add_edits() = edit;
  }
  return script;
}

Module GenerateCallingModule(Sampler& sampler) {
  Module module;
  const auto add = [&](ComputationId parent, Instruction instruction) {
    instruction.name = absl::StrCat("v", module.instructions.size());
    if (instruction.shape.empty()) instruction.shape = kScalarShape;
    return module.computations[parent].root =
               module.Add(parent, std::move(instruction));
  };
  const int count = sampler.Between(1, sampler.Chance(20) ? 20 : 8),
            reach = sampler.Chance(15) ? 1 : sampler.Between(1, count),
            most_calls = sampler.Between(1, sampler.Chance(10) ? 12 : 3);
  // XLA's verifier follows each path of calls, so their number is bounded.
  constexpr int64_t kMostPaths = 2000;
  std::vector<int64_t> paths(count, 1);
  for (ComputationId id = 0; id < count; ++id) {
    module.entry = module.AddComputation(absl::StrCat("g", id));
    InstructionId last = add(id, {.opcode = "parameter", .literal = "0"});
    const auto callee = [&] {
      const ComputationId drawn = id - sampler.Between(1, std::min(id, reach)),
                          chosen =
                              paths[id] + paths[drawn] > kMostPaths ? 0 : drawn;
      paths[id] += paths[chosen];
      return chosen;
    };
    for (int calls = id == 0 ? 0 : sampler.Between(id + 1 == count, most_calls);
         calls > 0; --calls) {
      if (sampler.Chance(20)) {
        const InstructionId choice = add(
            id, {.opcode = "constant", .shape = "pred[]", .literal = "true"});
        last = add(id, {.operands = {choice, last, last},
                        .opcode = "conditional",
                        .callees = {{"true_computation", callee()},
                                    {"false_computation", callee()}}});
      } else if (sampler.Chance(30)) {
        last = add(id, {.operands = {last},
                        .opcode = "map",
                        .callees = {{"to_apply", callee()}},
                        .attributes = {{"dimensions", "{}"}}});
      } else {
        last = add(id, {.operands = {last},
                        .opcode = "call",
                        .callees = {{"to_apply", callee()}}});
      }
    }
  }
  Compact(module);
  return module;
}

}  // namespace hlofuzz
