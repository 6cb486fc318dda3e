#include "generators/domains/small_cases.h"

#include <set>

#include "generators/domains/steps.h"
#include "hlo/domain.h"

namespace hlofuzz {

namespace {

// Each has at least one domain.
std::vector<Module> WithDomains(const Module& graph,
                                absl::Span<const char* const> shardings) {
  std::vector<Module> modules = {graph};
  for (InstructionId id = 0; id < graph.instructions.size(); ++id) {
    if (graph[id].operands.size() != 1) continue;
    for (size_t i = 0, without = modules.size(); i < without; ++i) {
      for (const char* operand_side : shardings) {
        for (const char* user_side : shardings) {
          Module module = modules[i];
          module[id].opcode = "domain";
          SetSides(module[id], {kShardingKind, operand_side, user_side});
          modules.push_back(std::move(module));
        }
      }
    }
  }
  modules.erase(modules.begin());
  return modules;
}

}  // namespace

std::vector<Case> EveryPlacementOfDomains(const Module& graph) {
  std::vector<Case> cases;
  const InstructionId last = graph.instructions.size() - 1;
  for (Module& module :
       WithDomains(graph, {"{maximal device=0}", "{maximal device=1}"})) {
    for (InstructionId root = last; root >= 0; --root) {
      module.computations[0].root = root;
      if (root == last || IsDomain(module[root])) cases.push_back({module});
    }
  }
  return cases;
}

std::vector<Case> EveryExitOfDomains(const Module& graph) {
  std::vector<Case> cases;
  for (const Module& module : WithDomains(graph, {"{maximal device=0}"})) {
    std::set<std::string> wrapped;
    for (const Instruction& instruction : module.instructions) {
      if (IsDomain(instruction))
        wrapped.insert(module[instruction.operands[0]].name);
    }
    for (const std::string& name : wrapped) {
      cases.push_back({module, {{verb::kRemoveExits, {name}}}});
    }
  }
  return cases;
}

}  // namespace hlofuzz
