#include "reduce/shrinks.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "hlo/domain.h"
#include "hlo/editor.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"
#include "reduce/instruction_remover.h"
#include "reduce/slices.h"

namespace hlofuzz {
namespace {

using List = std::vector<Item>;

constexpr size_t kLongestEditedList = 64;

// One item for each of `parts(instruction)`.
template <typename Parts>
List PartsOfInstructions(const Case& c, Parts parts) {
  List items;
  for (InstructionId id = 0; id < c.module.instructions.size(); ++id) {
    const int count = parts(c.module[id]);
    for (int part = 0; part < count; ++part) items.push_back({id, part});
  }
  return items;
}

template <typename Container>
void EraseAt(Container& container, size_t index) {
  container.erase(container.begin() + index);
}

// Calls `take_out(item)` from the last to the first, so that indices hold.
template <typename TakeOut>
bool Backwards(Items items, TakeOut take_out) {
  std::for_each(items.rbegin(), items.rend(), take_out);
  return true;
}

List Once(const Case&) { return {{0}}; }

List Steps(const Case& c) {
  List items(c.steps.size());
  for (int i = 0; i < items.size(); ++i) items[i].owner = i;
  return items;
}

bool DropSteps(Case& c, Items items) {
  return Backwards(items, [&](Item item) { EraseAt(c.steps, item.owner); });
}

// Makes the edits in the module itself.
bool BakeSteps(Case& c, Items items) {
  Editor editor(std::move(c.module));
  const bool applied = std::ranges::all_of(
      items, [&](Item item) { return editor.Apply(c.steps[item.owner]).ok(); });
  c.module = std::move(editor).Release();
  return applied && DropSteps(c, items);
}

// Adds a plain instruction where a step added a caller, or an opaque one.
bool SimplifySteps(Case& c, Items items) {
  return Backwards(items, [&](Item item) {
    Step& step = c.steps[item.owner];
    if (step.verb != Verb::kAdd && step.verb != Verb::kAddCaller) return;
    if (step.verb == Verb::kAddCaller) EraseAt(step.arguments, 3);
    step.verb = Verb::kAdd;
    // Tidy finds the opcode that fits the operands.
    step.arguments[2] = "constant";
  });
}

List StepArguments(const Case& c) {
  List items;
  for (int i = 0; i < c.steps.size(); ++i) {
    const Step& step = c.steps[i];
    if (step.arguments.size() > kLongestEditedList) continue;
    for (int part = step.ListStart(); part < step.arguments.size(); ++part) {
      items.push_back({i, part});
    }
  }
  return items;
}

bool DropStepArguments(Case& c, Items items) {
  return Backwards(items, [&](Item item) {
    EraseAt(c.steps[item.owner].arguments, item.part);
  });
}

bool DropHeader(Case& c, Items) {
  c.module.attributes.clear();
  c.module.debug_tables.clear();
  return true;
}

// The schedule, the tables of source locations, and each attribute.
List HeaderParts(const Case& c) {
  List items;
  for (int i = -2; i < std::ssize(c.module.attributes); ++i)
    items.push_back({i});
  return items;
}

bool DropHeaderParts(Case& c, Items items) {
  return Backwards(items, [&](Item item) {
    if (item.owner == -2) c.module.is_scheduled = false;
    if (item.owner == -1) c.module.debug_tables.clear();
    if (item.owner >= 0) EraseAt(c.module.attributes, item.owner);
  });
}

// Only XLA's verifier knows all that are required, and a build may lack it.
List OptionalAttributes(const Case& c) {
  List items = PartsOfInstructions(
      c, [](const Instruction& i) { return i.attributes.size(); });
  std::erase_if(items, [&](Item item) {
    return IsOneOf(c.module[item.owner].attributes[item.part].key,
                   {"custom_call_target", "dimensions", "domain", "index",
                    "kind", "source_target_pairs"});
  });
  return items;
}

bool DropAttributes(Case& c, Items items) {
  return Backwards(items, [&](Item item) {
    EraseAt(c.module[item.owner].attributes, item.part);
  });
}

List Annotated(const Case& c) {
  return PartsOfInstructions(c, [](const Instruction& instruction) {
    return std::ranges::any_of(instruction.attributes, IsAnnotation);
  });
}

bool DropAnnotations(Case& c, Items items) {
  return Backwards(items, [&](Item item) {
    std::erase_if(c.module[item.owner].attributes, IsAnnotation);
  });
}

List Calling(const Case& c) {
  return PartsOfInstructions(
      c, [](const Instruction& i) { return !i.callees.empty(); });
}

List Special(const Case& c) {
  return PartsOfInstructions(c, [](const Instruction& i) {
    return !IsOneOf(i.opcode, {"parameter", "negate", "add"}) &&
           i.literal != "0";
  });
}

bool MakeAllPlain(Case& c, Items items) {
  return Backwards(
      items, [&](Item item) { MakePlain(c.module, c.module[item.owner]); });
}

List Uncalled(const Case& c) {
  const auto callers = Callers(c.module);
  List items;
  for (ComputationId id : c.module.ComputationIds()) {
    if (callers[id].empty()) items.push_back({id});
  }
  return items;
}

List Embedded(const Case& c) {
  List items;
  for (ComputationId id : c.module.ComputationIds()) {
    if (id != c.module.entry) items.push_back({id});
  }
  return items;
}

bool DropComputations(Case& c, Items items) {
  for (Item item : items) c.module.RemoveComputation(item.owner);
  if (c.module.HasComputation(c.module.entry)) return true;
  const List left = Uncalled(c);
  if (left.empty()) return false;
  c.module.entry = left.back().owner;
  for (Computation& computation : c.module.computations) {
    computation.thread.clear();
  }
  UnpinEntryShape(c.module);
  return true;
}

// Also drops the computations that only those callers needed.
bool DropCalls(Case& c, Items items) {
  std::vector<int> uses;
  for (const auto& callers : Callers(c.module)) uses.push_back(callers.size());
  std::vector<Callee> lost;
  const auto release = [&](InstructionId id) {
    std::ranges::copy(c.module[id].callees, std::back_inserter(lost));
  };
  for (Item item : items) release(item.owner);
  MakeAllPlain(c, items);
  while (!lost.empty()) {
    const ComputationId id = lost.back().id;
    lost.pop_back();
    if (--uses[id] > 0 || id == c.module.entry) continue;
    for (InstructionId member : c.module.computations[id].instructions) {
      release(member);
      c.module[member].callees.clear();
    }
    c.module.RemoveComputation(id);
  }
  return true;
}

List Instructions(const Case& c) {
  return PartsOfInstructions(c, [](const Instruction&) { return 1; });
}

List UnusedParameters(const Case& c) {
  const std::vector<int32_t> uses = UseCounts(c.module);
  List items = PartsOfInstructions(
      c, [](const Instruction& i) { return i.opcode == "parameter"; });
  std::erase_if(items, [&](Item item) { return uses[item.owner] > 0; });
  return items;
}

List InstructionsOfEntry(const Case& c) {
  return PartsOfInstructions(
      c, [&](const Instruction& i) { return i.parent == c.module.entry; });
}

template <StandIn kStandIn>
bool RemoveInstructions(Case& c, Items items) {
  std::vector<InstructionId> ids;
  for (Item item : items) ids.push_back(item.owner);
  UnpinEntryShape(c.module);
  return RemoveFromCase(c, ids, kStandIn);
}

// For an instruction that is there only to keep its operand in use.
bool RemoveAsRoot(Case& c, Items items) {
  const ComputationId parent = c.module[items[0].owner].parent;
  if (items.size() > 1 || !Callers(c.module)[parent].empty()) return false;
  c.module.computations[parent].root = items[0].owner;
  return RemoveInstructions<StandIn::kItsOperands>(c, items);
}

List ControlEdges(const Case& c) {
  return PartsOfInstructions(
      c, [](const Instruction& i) { return i.control_predecessors.size(); });
}

bool DropControlEdges(Case& c, Items items) {
  return Backwards(items, [&](Item item) {
    EraseAt(c.module[item.owner].control_predecessors, item.part);
  });
}

List Operands(const Case& c) {
  return PartsOfInstructions(
      c, [](const Instruction& i) { return i.operands.size(); });
}

bool DropOperands(Case& c, Items items) {
  Backwards(items, [&](Item item) {
    EraseAt(c.module[item.owner].operands, item.part);
  });
  return MakeAllPlain(c, items);
}

// Keeps only what the graph components look at: every value becomes a scalar,
// and every collective the one that needs no callee.
bool MakeAllScalar(Case& c, Items) {
  for (Instruction& instruction : c.module.instructions) {
    instruction.shape = kScalarShape;
  }
  for (Instruction& instruction : c.module.instructions) {
    std::erase_if(instruction.attributes, IsAnnotation);
    const auto channel = CollectiveChannel(instruction);
    if (channel && !instruction.operands.empty()) {
      instruction.opcode = "collective-permute";
      instruction.operands.resize(1);
      instruction.callees.clear();
      instruction.attributes = {{"channel_id", absl::StrCat(*channel)},
                                {"source_target_pairs", "{{0,1}}"}};
    } else if (IsDomain(instruction)) {
      // A scalar cannot have a tuple's sharding.
      const DomainSides sides = SidesOf(instruction);
      SetSides(instruction, {sides.kind, CanonicalMetadata(sides.operand_side),
                             CanonicalMetadata(sides.user_side)});
    } else if (!IsOneOf(instruction.opcode, {"parameter", "call", "fusion"})) {
      MakePlain(c.module, instruction);
    }
  }
  return DropHeader(c, {});
}

}  // namespace

Case WithEditsMade(Case test_case) {
  std::erase_if(test_case.steps,
                [](const Step& step) { return !step.IsEdit(); });
  BakeSteps(test_case, Steps(test_case));
  return {std::move(test_case.module)};
}

const std::vector<Shrink>& ShrinksThatKeepMeaning() {
  static const auto& shrinks = *new std::vector<Shrink>{
      {Steps, {DropSteps}},
      {Embedded, {KeepComputations}},
      {InstructionsOfEntry, {CutFromEntry}},
      {ControlEdges, {DropControlEdges}},
      {UnusedParameters, {RemoveInstructions<StandIn::kNothing>}},
      {Annotated, {DropAnnotations}},
      {OptionalAttributes, {DropAttributes}},
      {HeaderParts, {DropHeaderParts}},
  };
  return shrinks;
}

const std::vector<Shrink>& GraphShrinks() {
  using enum StandIn;
  static const auto& shrinks = *new std::vector<Shrink>{
      {Once, {MakeAllScalar, DropHeader}},
      {Steps, {DropSteps, BakeSteps, SimplifySteps}},
      {Calling, {DropCalls, MakeAllPlain}},
      {Uncalled, {DropComputations}},
      {Embedded, {KeepComputations}},
      {Instructions,
       {RemoveInstructions<kItsOperands>, RemoveInstructions<kOneOperand>,
        RemoveInstructions<kNothing>, RemoveInstructions<kEarlierOfItsShape>,
        RemoveAsRoot}},
      {InstructionsOfEntry, {CutFromEntry}},
      {ControlEdges, {DropControlEdges}},
      {Special, {MakeAllPlain}},
      {Operands, {DropOperands}},
      {Annotated, {DropAnnotations}},
      {OptionalAttributes, {DropAttributes}},
      {HeaderParts, {DropHeaderParts}},
      {StepArguments, {DropStepArguments}},

  };
  return shrinks;
}

}  // namespace hlofuzz
