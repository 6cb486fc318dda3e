#include "models/tuples.h"

#include "absl/strings/str_cat.h"
#include "hlo/graph.h"
#include "hlo/shape.h"
#include "models/operations.h"
#include "reduce/slices.h"

namespace hlofuzz::models {

namespace {

void DropDeadCode(Module& module) {
  Compact(module);
  std::vector<bool> is_live(module.instructions.size());
  for (Computation& computation : module.computations) {
    is_live[computation.root] = true;
    for (auto id = computation.instructions.rbegin();
         id != computation.instructions.rend(); ++id) {
      if (!is_live[*id] && module[*id].opcode != "parameter")
        module[*id].parent = kNoId;
      for (InstructionId operand : module[*id].operands)
        is_live[operand] = is_live[operand] || is_live[*id];
    }
    std::erase_if(computation.instructions,
                  [&](InstructionId id) { return !module.HasInstruction(id); });
  }
  DropUnreached(module, {module.entry});
  Compact(module);
}

}  // namespace

InstructionId AddTuple(Module& module, ComputationId computation,
                       const IdList& elements) {
  std::vector<absl::string_view> shapes;
  for (InstructionId id : elements) shapes.push_back(module[id].shape);
  return module.Add(computation, {.operands = elements,
                                  .opcode = "tuple",
                                  .name = "tuple",
                                  .shape = TupleShape(shapes)});
}

InstructionId AddElement(Module& module, InstructionId tuple, int index) {
  const Instruction& whole = module[tuple];
  if (whole.opcode == "tuple") return whole.operands[index];
  return module.Add(whole.parent,
                    {.operands = {tuple},
                     .opcode = "get-tuple-element",
                     .name = whole.name,
                     .shape = TupleElements(whole.shape)[index],
                     .attributes = {{"index", absl::StrCat(index)}}});
}

IdList AddArraysOf(Module& module, InstructionId value) {
  IdList arrays;
  for (IdList left = {value}; !left.empty();) {
    const InstructionId id = left.back();
    left.pop_back();
    if (IsTupleShape(module[id].shape)) {
      for (int i = std::ssize(TupleElements(module[id].shape)) - 1; i >= 0; --i)
        left.push_back(AddElement(module, id, i));
    } else if (module[id].shape != kTokenShape) {
      arrays.push_back(id);
    }
  }
  return arrays;
}

InstructionId AddValue(
    Module& module, ComputationId computation, const std::string& shape,
    absl::FunctionRef<InstructionId(const std::string&)> add_array) {
  struct Open {
    std::vector<std::string> shapes;
    IdList made = {};
  };
  std::vector<Open> open = {{{shape}}};
  while (open[0].made.empty()) {
    Open& last = open.back();
    if (last.made.size() == last.shapes.size()) {
      const InstructionId tuple = AddTuple(module, computation, last.made);
      open.pop_back();
      open.back().made.push_back(tuple);
    } else if (const std::string next = last.shapes[last.made.size()];
               IsTupleShape(next)) {
      open.push_back({TupleElements(next)});
    } else {
      last.made.push_back(next != kTokenShape
                              ? add_array(next)
                              : module.Add(computation, {.opcode = "after-all",
                                                         .name = "token.0",
                                                         .shape = next}));
    }
  }
  return open[0].made[0];
}

InstructionId AddParameter(Module& module, ComputationId computation,
                           std::string shape, int64_t number) {
  return module.Add(computation, {.opcode = "parameter",
                                  .name = "argument",
                                  .shape = std::move(shape),
                                  .literal = absl::StrCat(number)});
}

void MakeFlatEntry(Module& module, ComputationId entry) {
  module.entry = entry;
  int64_t count = 0;
  for (InstructionId id : ParametersOf(module, entry)) {
    const std::string shape = module[id].shape;
    if (!IsTupleShape(shape) && shape != kTokenShape) {
      module[id].literal = absl::StrCat(count++);
      continue;
    }
    const InstructionId value =
        AddValue(module, entry, shape, [&](const std::string& array) {
          return AddParameter(module, entry, array, count++);
        });
    module[id].opcode = module[value].opcode;
    module[id].operands = module[value].operands;
    module[id].literal.clear();
    module[id].attributes.clear();
  }
  const IdList results = AddArraysOf(module, module.computations[entry].root);
  module.computations[entry].root = AddTuple(module, entry, results);
  MakeNamesUnique(module);
  std::vector<InstructionId> same(module.instructions.size());
  for (InstructionId id :
       TopologicalOrder(module, entry).value_or(std::vector<InstructionId>())) {
    for (InstructionId& operand : module[id].operands) operand = same[operand];
    same[id] = ElementIfOfTuple(module, id);
  }
  UnpinEntryShape(module);
  DropDeadCode(module);
}

InstructionId ElementIfOfTuple(const Module& module, InstructionId id) {
  const Instruction& instruction = module[id];
  if (instruction.opcode != "get-tuple-element") return id;
  const Instruction& tuple = module[instruction.operands[0]];
  const size_t index = NumberIn(instruction, "index");
  return tuple.opcode == "tuple" && index < tuple.operands.size()
             ? tuple.operands[index]
             : id;
}

const IdList& ResultsOf(const Module& module) {
  return module[module.computations[module.entry].root].operands;
}

}  // namespace hlofuzz::models
