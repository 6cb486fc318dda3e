// Each trigger is as narrow as its defect: the wider it is, the more other
// faults could hide behind it.

#include "properties/triggers.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "generators/programs/numbers.h"
#include "hlo/graph.h"
#include "hlo/shape.h"
#include "properties/patterns.h"
#include "reduce/slices.h"

namespace hlofuzz {

namespace {

using Removed = std::optional<Case>;

Removed AnyControlEdge(const Case& original) {
  return WithoutControlEdges(original,
                             [](InstructionId, InstructionId) { return true; });
}

Removed ControlEdgeOn(const Case& original, const Names& opcodes) {
  return WithoutControlEdges(
      original, [&](InstructionId from, InstructionId to) {
        return std::ranges::count(opcodes, original.module[from].opcode) +
                   std::ranges::count(opcodes, original.module[to].opcode) >
               0;
      });
}

// One of `parts` that has the shape, or else new zeros. kNoId if there are
// none.
InstructionId StandInFor(Module& module, ComputationId parent,
                         const IdList& parts, const std::string& shape) {
  for (InstructionId part : parts) {
    if (SameShape(module[part].shape, shape)) return part;
  }
  const auto arrays = ArraysOf(shape);
  if (IsTupleShape(shape) || !arrays || arrays->empty()) return kNoId;
  const Array zero = Filled({arrays->front().type}, 0);
  const InstructionId scalar =
      module.Add(parent, {.opcode = "constant",
                          .name = "zero",
                          .shape = zero.shape.text(),
                          .literal = WriteLiteral(zero)});
  return module.Add(parent, {.operands = {scalar},
                             .opcode = "broadcast",
                             .name = "zeros",
                             .shape = shape,
                             .attributes = {{"dimensions", "{}"}}});
}

// Keeps its operands in use, and gives a stand-in, or a tuple of them. Returns
// false if there is none.
bool Neutralize(Module& module, InstructionId id) {
  const Instruction old = module[id];
  IdList parts = old.operands;
  InstructionId result = StandInFor(module, old.parent, parts, old.shape);
  if (result == kNoId && IsTupleShape(old.shape)) {
    Instruction joined = {
        .opcode = "tuple", .name = "joined", .shape = old.shape};
    for (const std::string& shape : TupleElements(old.shape)) {
      if (joined.operands.emplace_back(
              StandInFor(module, old.parent, parts, shape)) == kNoId)
        return false;
    }
    result = module.Add(old.parent, std::move(joined));
  }
  if (result == kNoId) return false;
  auto given = std::ranges::find(parts, result);
  if (given == parts.end()) given = parts.insert(given, result);
  std::vector<absl::string_view> shapes;
  for (InstructionId part : parts) shapes.push_back(module[part].shape);
  const InstructionId tuple =
      module.Add(old.parent, {.operands = parts,
                              .opcode = "tuple",
                              .name = "kept",
                              .shape = TupleShape(shapes)});
  module[id] = {.operands = {tuple},
                .control_predecessors = old.control_predecessors,
                .parent = old.parent,
                .opcode = "get-tuple-element",
                .name = old.name,
                .shape = old.shape,
                .attributes = {{"index", absl::StrCat(given - parts.begin())}}};
  module.computations[old.parent].instructions =
      *TopologicalOrder(module, old.parent);
  return true;
}

// The later an instruction, the more of the example its pattern takes in.
std::vector<Names> SuggestInstructions(const Case& example) {
  const Module& module = example.module;
  std::vector<Names> patterns;
  for (InstructionId id = module.instructions.size() - 1; id >= 0; --id) {
    if (!IsOneOf(module[id].opcode, {"parameter", "constant"}))
      patterns.push_back(PatternOf(module, id));
  }
  return patterns;
}

Removed WithoutSteps(const Case& original, const Names& verbs) {
  Case result = original;
  const auto is_named = [&](const Step& step) {
    return std::ranges::count(verbs, InfoOf(step.verb).name) > 0;
  };
  return std::erase_if(result.steps, is_named) > 0 && Tidy(result)
             ? Removed(std::move(result))
             : std::nullopt;
}

// The first name is the edit. The others are edits or opcodes that must be
// there too.
Removed WithoutStepsBeside(const Case& original, const Names& names) {
  const auto is_there = [&](const std::string& name) {
    return std::ranges::count(original.module.instructions, name,
                              &Instruction::opcode) > 0 ||
           std::ranges::any_of(original.steps, [&](const Step& step) {
             return name == InfoOf(step.verb).name;
           });
  };
  return std::ranges::all_of(names, is_there)
             ? WithoutSteps(original, {names[0]})
             : std::nullopt;
}

std::vector<Names> SuggestSteps(const Case& example) {
  std::vector<Names> verbs;
  for (const Step& step : example.steps)
    verbs.insert(verbs.begin(), Names{InfoOf(step.verb).name});
  return verbs;
}

// `accept` tries them in this order.
constexpr Trigger kSharedTriggers[] = {
    {.name = "control-edge",
     .remove = AnyControlEdge,
     .suggest = [](const Case&) { return std::vector<Names>(1); }},
    {.name = "control-edge-on", .remove_named = ControlEdgeOn},
    {.name = "instruction",
     .remove_named = WithoutInstructions,
     .check_names = CheckPattern,
     .suggest = SuggestInstructions},
    {.name = "edit", .remove_named = WithoutSteps, .suggest = SuggestSteps},
    {.name = "edit-beside", .remove_named = WithoutStepsBeside},
    {.name = kNoTrigger, .remove = [](const Case&) { return Removed(); }},
};

}  // namespace

absl::Span<const Trigger> SharedTriggers() { return kSharedTriggers; }

// In the entry, a match becomes a parameter and its operands results. So all
// that is left is still judged.
Removed WithoutInstructions(const Case& original, const Names& pattern) {
  Case result = original;
  Module& module = result.module;
  std::vector<Item> in_entry;
  bool found = false;
  for (InstructionId id : FindMatches(original.module, pattern)) {
    // No front end has dynamic arguments or results.
    const auto is_dynamic = [&](InstructionId each) {
      return absl::StrContains(module[each].shape, "<=");
    };
    const bool is_cut = module[id].parent == module.entry && !is_dynamic(id) &&
                        std::ranges::none_of(module[id].operands, is_dynamic);
    if (is_cut) in_entry.push_back({id});
    found |= is_cut || Neutralize(module, id);
  }
  if (!found) return std::nullopt;
  if (!in_entry.empty()) {
    // So that something is left, whatever is cut.
    module.Add(module.entry, {.opcode = "constant",
                              .name = "zero",
                              .shape = kScalarShape,
                              .literal = "0"});
    CutFromEntry(result, in_entry);
  }
  DropUnreached(module, {module.entry});
  MakeNamesUnique(module);
  return Tidy(result) ? Removed(std::move(result)) : std::nullopt;
}

Removed WithoutControlEdges(
    const Case& original,
    absl::FunctionRef<bool(InstructionId, InstructionId)> matches) {
  Removed result;
  const Module& module = original.module;
  for (InstructionId to = 0; to < module.instructions.size(); ++to) {
    for (InstructionId from : module[to].control_predecessors) {
      if (!matches(from, to)) continue;
      if (!result) result = original;
      IdList& kept = result->module[to].control_predecessors;
      kept.erase(std::ranges::find(kept, from));
    }
  }
  return result;
}

}  // namespace hlofuzz
