#include "generators/schedule/small_cases.h"

#include <algorithm>

#include "generators/schedule/steps.h"
#include "reference/schedule.h"

namespace hlofuzz {

namespace {

using Steps = std::vector<Step>;

Steps Orders(const Module& graph, bool only_valid) {
  Steps orders;
  std::vector<InstructionId> order = graph.computations[0].instructions;
  do {
    if (only_valid && reference::FindScheduleFault(graph, {{0, order}}))
      continue;
    Step& step = orders.emplace_back(
        Step{verb::kSchedule, {graph.computations[0].name}});
    for (InstructionId id : order) step.arguments.push_back(graph[id].name);
  } while (std::ranges::next_permutation(order).found);
  return orders;
}

Module Scheduled(Module graph) {
  graph.is_scheduled = true;
  return graph;
}

}  // namespace

std::vector<Case> EveryOrder(const Module& graph) {
  return OneCaseEach(Scheduled(graph), Orders(graph, /*only_valid=*/false));
}

std::vector<Case> EveryOrderOrEdit(const Module& graph) {
  Steps steps = Orders(graph, /*only_valid=*/false);
  std::ranges::move(EveryEdit(graph, /*only_rewiring=*/false),
                    std::back_inserter(steps));
  return OneCaseEach(Scheduled(graph), steps);
}

std::vector<Case> EveryEditOfEveryValidOrder(const Module& graph) {
  const Module scheduled = Scheduled(graph);
  const Steps edits = EveryEdit(graph, /*only_rewiring=*/false);
  std::vector<Case> cases;
  for (const Step& order : Orders(graph, /*only_valid=*/true)) {
    for (const Step& edit : edits) cases.push_back({scheduled, {order, edit}});
  }
  return cases;
}

}  // namespace hlofuzz
