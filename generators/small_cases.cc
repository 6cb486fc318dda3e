#include "generators/small_cases.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "hlo/domain.h"
#include "hlo/editor.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"
#include "reference/schedule.h"

namespace hlofuzz {
namespace {

using Steps = std::vector<Step>;

constexpr char kComputation[] = "e";

// Those that apply.
Steps Edits(const Module& graph, bool only_rewiring) {
  Steps edits;
  for (const Instruction& target : graph.instructions) {
    for (const Instruction& input : graph.instructions) {
      edits.push_back({Verb::kAddControl, {input.name, target.name}});
      edits.push_back({Verb::kRemoveControl, {input.name, target.name}});
      for (size_t i = 0; i < target.operands.size(); ++i) {
        if (&graph[target.operands[i]] == &input) continue;
        edits.push_back(
            {Verb::kSetOperand, {target.name, absl::StrCat(i), input.name}});
      }
    }
    if (only_rewiring) continue;
    edits.push_back({Verb::kRemove, {target.name}});
    edits.push_back({Verb::kSetRoot, {target.name}});
  }
  const size_t size = graph.instructions.size();
  for (uint32_t used = 0; !only_rewiring && used < 1U << size; ++used) {
    Step add = {Verb::kAdd, {kComputation, "x", "custom-call"}};
    for (size_t i = 0; i < size; ++i) {
      if (used >> i & 1) add.arguments.push_back(graph[i].name);
    }
    edits.push_back(std::move(add));
  }
  Editor editor(graph);
  std::erase_if(edits, [&](const Step& edit) {
    if (!editor.Apply(edit).ok()) return true;
    editor = Editor(graph);
    return false;
  });
  return edits;
}

Steps Orders(const Module& graph, bool only_valid) {
  Steps orders;
  std::vector<InstructionId> order = graph.computations[0].instructions;
  do {
    if (only_valid && reference::FindScheduleFault(graph, {{0, order}}))
      continue;
    Step& step = orders.emplace_back(Step{Verb::kSchedule, {kComputation}});
    for (InstructionId id : order) step.arguments.push_back(graph[id].name);
  } while (std::ranges::next_permutation(order).found);
  return orders;
}

std::vector<Case> OneCaseEach(const Module& graph, const Steps& steps) {
  std::vector<Case> cases;
  for (const Step& step : steps) cases.push_back({graph, {step}});
  return cases;
}

Module Scheduled(Module graph) {
  graph.is_scheduled = true;
  return graph;
}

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

int64_t SmallGraphCount(int instructions) {
  return int64_t{1} << (instructions * (instructions - 1));
}

Module SmallGraph(int instructions, int64_t number) {
  Module graph;
  graph.entry = graph.AddComputation(kComputation);
  for (InstructionId id = 0; id < instructions; ++id) {
    Instruction next = {.name = std::string(1, 'a' + id),
                        .shape = kScalarShape};
    for (InstructionId earlier = 0; earlier < id; ++earlier, number >>= 2) {
      if (number & 1) next.operands.push_back(earlier);
      if (number & 2) next.control_predecessors.push_back(earlier);
    }
    MakePlain(graph, next);
    graph.computations[0].root = graph.Add(graph.entry, std::move(next));
  }
  return graph;
}

std::vector<Case> AsItIs(const Module& graph) { return {{graph}}; }

std::vector<Case> EveryRewiring(const Module& graph) {
  return OneCaseEach(graph, Edits(graph, /*only_rewiring=*/true));
}

std::vector<Case> EveryOrder(const Module& graph) {
  return OneCaseEach(Scheduled(graph), Orders(graph, /*only_valid=*/false));
}

std::vector<Case> EveryOrderOrEdit(const Module& graph) {
  Steps steps = Orders(graph, /*only_valid=*/false);
  std::ranges::move(Edits(graph, /*only_rewiring=*/false),
                    std::back_inserter(steps));
  return OneCaseEach(Scheduled(graph), steps);
}

std::vector<Case> EveryEditOfEveryValidOrder(const Module& graph) {
  const Module scheduled = Scheduled(graph);
  const Steps edits = Edits(graph, /*only_rewiring=*/false);
  std::vector<Case> cases;
  for (const Step& order : Orders(graph, /*only_valid=*/true)) {
    for (const Step& edit : edits) cases.push_back({scheduled, {order, edit}});
  }
  return cases;
}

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
      cases.push_back({module, {{Verb::kRemoveExits, {name}}}});
    }
  }
  return cases;
}

}  // namespace hlofuzz
