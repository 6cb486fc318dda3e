#include "properties/programs/shrinks.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "generators/programs/numbers.h"
#include "hlo/graph.h"
#include "hlo/shape.h"
#include "properties/programs/array_shrinks.h"
#include "reduce/slices.h"

namespace hlofuzz {
namespace {

using List = std::vector<Item>;

constexpr int64_t kLargestMadeConstant = 256;

List InstructionsLastFirst(const Case& c) {
  return PartsLastFirst(c, [](const Instruction&) { return 1; });
}

List Operations(const Case& c) {
  return PartsLastFirst(
      c, [](const Instruction& i) { return i.opcode != "parameter"; });
}

List OperandsLastFirst(const Case& c) {
  return PartsLastFirst(c,
                        [](const Instruction& i) { return i.operands.size(); });
}

// Takes out what has lost its last use since `uses_before`, and the
// computations that nothing calls.
bool Sweep(Module& module, const std::vector<int32_t>& uses_before) {
  std::vector<int32_t> uses = UseCounts(module);
  std::vector<bool> gone(uses.size());
  for (ComputationId id : module.ComputationIds()) {
    Computation& computation = module.computations[id];
    for (auto member = computation.instructions.rbegin();
         member != computation.instructions.rend(); ++member) {
      const Instruction& instruction = module[*member];
      gone[*member] =
          uses[*member] == 0 && *member != computation.root &&
          (*member >= uses_before.size() || uses_before[*member] != 0) &&
          (instruction.opcode != "parameter" || id == module.entry);
      if (!gone[*member]) continue;
      for (InstructionId operand : instruction.operands) --uses[operand];
      module[*member].parent = kNoId;
    }
    std::erase_if(computation.instructions,
                  [&](InstructionId member) { return gone[member]; });
    for (InstructionId member : computation.instructions) {
      IdList& control = module[member].control_predecessors;
      control.erase(std::remove_if(control.begin(), control.end(),
                                   [&](auto from) { return gone[from]; }),
                    control.end());
    }
  }
  DropUnreached(module, {module.entry});
  UnpinEntryShape(module);
  return true;
}

// Runs `change` on each item, and then sweeps. Roots count as used.
template <bool (*kChange)(Module&, Item, std::vector<int32_t>&)>
bool Swept(Case& c, Items items) {
  std::vector<int32_t> uses = UseCounts(c.module);
  for (ComputationId id : c.module.ComputationIds())
    ++uses[c.module.computations[id].root];
  bool changed = false;
  for (Item item : items) changed |= kChange(c.module, item, uses);
  return changed && Sweep(c.module, uses);
}

bool MakeResult(Module& module, Item item, std::vector<int32_t>&) {
  InstructionId& root = module.computations[module.entry].root;
  if (module[item.owner].parent != module.entry || root == item.owner)
    return false;
  root = item.owner;
  return true;
}

bool DropIfUnused(Module&, Item item, std::vector<int32_t>& uses) {
  return std::exchange(uses[item.owner], 1) == 0;
}

void Redirect(Module& module, InstructionId from, InstructionId to) {
  Computation& parent = module.computations[module[from].parent];
  for (InstructionId user : parent.instructions)
    std::ranges::replace(module[user].operands, from, to);
  if (parent.root == from) parent.root = to;
}

// By the nearest earlier instruction of its shape that it comes of.
bool Bypass(Module& module, Item item, std::vector<int32_t>&) {
  constexpr size_t kMostLookedAt = 8;
  IdList inputs = {module[item.owner].operands[item.part]};
  for (size_t i = 0; i < std::min(inputs.size(), kMostLookedAt); ++i) {
    const Instruction& input = module[inputs[i]];
    if (SameShape(input.shape, module[item.owner].shape)) {
      if (FindAttribute(input.attributes, "sharding").empty())
        std::ranges::move(OnlySharding(module[item.owner]),
                          std::back_inserter(module[inputs[i]].attributes));
      Redirect(module, item.owner, inputs[i]);
      return true;
    }
    inputs.insert(inputs.end(), input.operands.begin(), input.operands.end());
  }
  return false;
}

// With `kAlike`, by one of the same opcode.
template <bool kAlike>
bool ReplaceByEarlier(Module& module, Item item, std::vector<int32_t>&) {
  const auto& members =
      module.computations[module[item.owner].parent].instructions;
  const InstructionId first =
      *std::ranges::find_if(members, [&](InstructionId id) {
        return id == item.owner ||
               (SameShape(module[id].shape, module[item.owner].shape) &&
                (!kAlike || module[id].opcode == module[item.owner].opcode));
      });
  Redirect(module, item.owner, first);
  return first != item.owner;
}

void MakeLeaf(Instruction& instruction, const char* opcode,
              std::string literal) {
  instruction = {.parent = instruction.parent,
                 .opcode = opcode,
                 .name = instruction.name,
                 .shape = instruction.shape,
                 .literal = std::move(literal),
                 .attributes = OnlySharding(instruction)};
}

bool MakeParameter(Module& module, Item item, std::vector<int32_t>&) {
  Instruction& instruction = module[item.owner];
  if (instruction.parent != module.entry || instruction.shape == kTokenShape)
    return false;
  // Tidy numbers them afresh, in this order.
  MakeLeaf(instruction, "parameter",
           absl::StrCat(module.instructions.size() + item.owner));
  return true;
}

// Of one number, or if that is negative, of numbers that count up.
bool FillConstant(Instruction& instruction, int number) {
  const auto shapes = ArraysOf(instruction.shape);
  if (IsTupleShape(instruction.shape) || !shapes || shapes->empty() ||
      shapes->front().size() > kLargestMadeConstant) {
    return false;
  }
  Array array = Filled(shapes->front(), number);
  for (size_t i = 0; number < 0 && i < array.elements.size(); ++i) {
    array.elements[i] = Filled({array.shape.type}, i + 2).elements[0];
  }
  MakeLeaf(instruction, "constant", WriteLiteral(array));
  return true;
}

template <int kNumber>
bool MakeFilled(Module& module, Item item, std::vector<int32_t>&) {
  Instruction& instruction = module[item.owner];
  return (instruction.opcode != "constant" ||
          (kNumber == 0 && !IsOneOf(instruction.literal, {"0", "1"}))) &&
         FillConstant(instruction, kNumber);
}

List TupleParts(const Case& c) {
  return PartsLastFirst(c, [](const Instruction& i) {
    return i.opcode == "tuple" ||
                   (i.opcode == "parameter" && IsTupleShape(i.shape))
               ? TupleElements(i.shape).size()
               : 0;
  });
}

// From every tuple of that shape, since loops and calls pass it around.
bool DropTuplePart(Case& c, Items items) {
  Module& module = c.module;
  if (items.size() > 1) return false;
  const std::vector<int32_t> uses = UseCounts(module);
  const std::string shape = module[items[0].owner].shape;
  const int dropped = items[0].part;
  const std::vector<std::string> parts = TupleElements(shape);
  std::vector<absl::string_view> kept(parts.begin(), parts.end());
  kept.erase(kept.begin() + dropped);
  for (Instruction& instruction : module.instructions) {
    int index = 0;
    if (instruction.opcode == "tuple" && instruction.shape == shape) {
      instruction.operands.erase(instruction.operands.begin() + dropped);
    } else if (instruction.opcode == "get-tuple-element" &&
               module[instruction.operands[0]].shape == shape &&
               absl::SimpleAtoi(FindAttribute(instruction.attributes, "index"),
                                &index)) {
      SetAttribute(instruction.attributes, "index",
                   absl::StrCat(index - (index > dropped)));
      if (index == dropped && !FillConstant(instruction, 1)) return false;
    }
  }
  const std::string smaller = TupleShape(kept);
  for (Instruction& instruction : module.instructions)
    absl::StrReplaceAll({{shape, smaller}}, &instruction.shape);
  return Sweep(module, uses);
}

// Puts the instructions of one callee in the place of their caller.
bool Inline(Case& c, Items items) {
  Module& module = c.module;
  const Instruction caller = module[items[0].owner];
  if (items.size() > 1 ||
      !IsOneOf(caller.opcode, {"call", "fusion", "conditional", "while"}))
    return false;
  std::vector<int32_t> uses = UseCounts(module);
  uses[items[0].owner] = 1;
  const ComputationId id = caller.callees[items[0].part].id;
  const Computation callee = module.computations[id];
  std::map<InstructionId, InstructionId> copies;
  size_t next = caller.opcode == "conditional" ? 1 + items[0].part : 0;
  for (InstructionId parameter : ParametersOf(module, id)) {
    if (next >= caller.operands.size()) return false;
    copies[parameter] = caller.operands[next++];
  }
  for (InstructionId member : callee.instructions) {
    if (copies.contains(member)) continue;
    Instruction copy = module[member];
    for (IdList* inputs : {&copy.operands, &copy.control_predecessors}) {
      for (InstructionId& input : *inputs) input = copies[input];
    }
    copies[member] = module.Add(caller.parent, std::move(copy));
  }
  Redirect(module, items[0].owner, copies[callee.root]);
  module.computations[caller.parent].instructions =
      *TopologicalOrder(module, caller.parent);
  Sweep(module, uses);
  MakeNamesUnique(module);
  return true;
}

List Callees(const Case& c) {
  return PartsLastFirst(c,
                        [](const Instruction& i) { return i.callees.size(); });
}

bool DropUnusedArgument(Module& module, Item item, std::vector<int32_t>& uses) {
  Instruction& caller = module[item.owner];
  if (!IsOneOf(caller.opcode, {"call", "fusion"})) return false;
  // Another caller may have been first.
  const std::vector<InstructionId> parameters =
      ParametersOf(module, caller.callees[0].id);
  if (item.part >= std::min(parameters.size(), caller.operands.size()))
    return false;
  const InstructionId parameter = parameters[item.part];
  if (uses[parameter] > 0) return false;
  caller.operands.erase(caller.operands.begin() + item.part);
  MakeLeaf(module[parameter], "tuple", "");
  module[parameter].shape = "()";
  module[parameter].attributes.clear();
  uses[parameter] = 1;
  return true;
}

}  // namespace

bool MakeParameters(Case& test_case, Items instructions) {
  return Swept<MakeParameter>(test_case, instructions);
}

const std::vector<Shrink>& ProgramShrinks() {
  static const auto& shrinks = *new std::vector<Shrink>([] {
    std::vector<Shrink> own = {
        {InstructionsLastFirst, {Swept<DropIfUnused>, Swept<MakeResult>}},
        {Operations,
         {Swept<MakeParameter>, Swept<MakeFilled<0>>, Swept<MakeFilled<1>>,
          Swept<MakeFilled<-1>>, Swept<ReplaceByEarlier<false>>,
          Swept<ReplaceByEarlier<true>>}},
        {OperandsLastFirst, {Swept<Bypass>, Swept<DropUnusedArgument>}},
        {Callees, {Inline}},
        {TupleParts, {DropTuplePart}}};
    std::ranges::copy(ArrayShrinks(), std::back_inserter(own));
    own.insert(own.begin(), ShrinksThatKeepMeaning().begin(),
               ShrinksThatKeepMeaning().end());
    return own;
  }());
  return shrinks;
}

}  // namespace hlofuzz
