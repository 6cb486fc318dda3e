#include "generators/graphs/small_cases.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "hlo/editor.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"

namespace hlofuzz {
namespace {

constexpr char kComputation[] = "e";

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
  return OneCaseEach(graph, EveryEdit(graph, /*only_rewiring=*/true));
}

std::vector<Step> EveryEdit(const Module& graph, bool only_rewiring) {
  std::vector<Step> edits;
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

std::vector<Case> OneCaseEach(const Module& graph,
                              const std::vector<Step>& steps) {
  std::vector<Case> cases;
  for (const Step& step : steps) cases.push_back({graph, {step}});
  return cases;
}

}  // namespace hlofuzz
