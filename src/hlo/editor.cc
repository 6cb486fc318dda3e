#include "hlo/editor.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"

namespace hlofuzz {
namespace {

void Erase(IdList& list, InstructionId id) {
  list.erase(std::remove(list.begin(), list.end(), id), list.end());
}

}  // namespace

Editor::Editor(Module module)
    : module_(std::move(module)), was_called_(module_.computations.size()) {
  instructions_.reserve(module_.instructions.size());
  for (ComputationId computation : module_.ComputationIds()) {
    computations_[module_.computations[computation].name] = computation;
    for (InstructionId id : module_.computations[computation].instructions) {
      instructions_[module_[id].name] = id;
      for (const Callee& callee : module_[id].callees) {
        was_called_[callee.id] = true;
      }
    }
  }
}

absl::StatusOr<InstructionId> Editor::FindInstruction(
    absl::string_view name) const {
  const auto found = instructions_.find(name);
  if (found == instructions_.end() || !module_.HasInstruction(found->second)) {
    return Invalid("no instruction is named ", name);
  }
  return found->second;
}

absl::StatusOr<ComputationId> Editor::FindComputation(
    absl::string_view name) const {
  const auto found = computations_.find(name);
  if (found == computations_.end() || !module_.HasComputation(found->second)) {
    return Invalid("no computation is named ", name);
  }
  return found->second;
}

absl::StatusOr<std::vector<InstructionId>> Editor::FindList(
    const Step& step) const {
  std::vector<InstructionId> ids;
  for (size_t i = step.ListStart(); i < step.arguments.size(); ++i) {
    HLOFUZZ_ASSIGN_OR_RETURN(ids.emplace_back(),
                             FindInstruction(step.arguments[i]));
  }
  return ids;
}

absl::StatusOr<Edit> Editor::Apply(const Step& step) {
  switch (step.verb) {
    case Verb::kAdd:
    case Verb::kAddCaller:
      return Add(step);
    case Verb::kRemove:
      return Remove(step);
    case Verb::kSetOperand:
    case Verb::kAddControl:
    case Verb::kRemoveControl:
      return Rewire(step);
    case Verb::kSetRoot:
      return SetRoot(step);
    case Verb::kAddComputation:
      return AddComputation(step);
    case Verb::kRemoveComputation:
      return RemoveComputation(step);
    default:
      return Invalid("this property has no such edit");
  }
}

InstructionId Editor::Register(ComputationId computation,
                               Instruction instruction) {
  const InstructionId id = module_.Add(computation, std::move(instruction));
  instructions_[module_[id].name] = id;
  return id;
}

absl::StatusOr<Edit> Editor::Add(const Step& step) {
  HLOFUZZ_ASSIGN_OR_RETURN(const ComputationId computation,
                           FindComputation(step.arguments[0]));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto operands, FindList(step));
  Instruction instruction = {.operands = {operands.begin(), operands.end()},
                             .opcode = step.arguments[2],
                             .name = step.arguments[1]};
  if (HasName(instruction.name)) return Invalid("the name is taken");
  for (InstructionId operand : operands) {
    if (module_[operand].parent != computation) {
      return Invalid("an operand is in another computation");
    }
  }
  HLOFUZZ_RETURN_IF_ERROR(step.verb == Verb::kAdd
                              ? Complete(instruction)
                              : SetCallee(step, computation, instruction));
  return Edit{step.verb, computation,
              Register(computation, std::move(instruction))};
}

absl::Status Editor::Complete(Instruction& instruction) const {
  std::vector<absl::string_view> shapes;
  for (InstructionId id : instruction.operands) {
    shapes.push_back(module_[id].shape);
  }
  const std::string opcode = instruction.opcode;
  if (opcode == "tuple") {
    instruction.shape = TupleShape(shapes);
    if (TupleDepth(instruction.shape) <= kMaxTupleDepth) {
      return absl::OkStatus();
    }
  }
  const bool keeps_shape = !shapes.empty() && opcode != "custom-call";
  instruction.shape = std::string(keeps_shape ? shapes[0] : kScalarShape);
  if (opcode == "custom-call") {
    MakeOpaque(instruction);
  } else {
    MakePlain(module_, instruction);
  }
  if (instruction.opcode == opcode) return absl::OkStatus();
  return Invalid(
      "can add a constant, a negate or an add of f32 arrays, a tuple or a "
      "custom-call");
}

absl::Status Editor::SetCallee(const Step& step, ComputationId caller,
                               Instruction& instruction) {
  HLOFUZZ_ASSIGN_OR_RETURN(const ComputationId id,
                           FindComputation(step.arguments[3]));
  Computation& callee = module_.computations[id];
  if (!IsOneOf(instruction.opcode, {"call", "fusion"})) {
    return Invalid("a caller is a call or a fusion");
  }
  if (was_called_[id] || id == module_.entry || id == caller ||
      callee.thread != module_.computations[caller].thread) {
    return Invalid("the callee must be unused, and of the caller's thread");
  }
  size_t parameters = 0;
  for (InstructionId member : callee.instructions) {
    // This also rules out a cycle of calls.
    if (!module_[member].callees.empty()) {
      return Invalid("the callee must make no calls");
    }
    size_t number = 0;
    if (module_[member].opcode != "parameter") continue;
    ++parameters;
    if (!absl::SimpleAtoi(module_[member].literal, &number) ||
        number >= instruction.operands.size() ||
        !SameShape(module_[instruction.operands[number]].shape,
                   module_[member].shape)) {
      return Invalid("the operands don't fit the callee's parameters");
    }
  }
  if (parameters != instruction.operands.size()) {
    return Invalid("the callee has fewer parameters");
  }
  was_called_[id] = true;
  callee.is_fusion = instruction.opcode == "fusion";
  instruction.shape = module_[callee.root].shape;
  instruction.callees = {{callee.is_fusion ? "calls" : "to_apply", id}};
  if (callee.is_fusion) instruction.attributes = {{"kind", "kLoop"}};
  return absl::OkStatus();
}

absl::StatusOr<Edit> Editor::Remove(const Step& step) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto id, FindInstruction(step.arguments[0]));
  const ComputationId parent = module_[id].parent;
  const Computation& computation = module_.computations[parent];
  if (computation.root == id || module_[id].opcode == "parameter" ||
      absl::StartsWith(module_[id].opcode, "async-")) {
    return Invalid("a root, a parameter or an async operation must stay");
  }
  for (InstructionId member : computation.instructions) {
    if (absl::c_linear_search(module_[member].operands, id)) {
      return Invalid(module_[member].name, " still uses it");
    }
  }
  for (InstructionId member : computation.instructions) {
    Erase(module_[member].control_predecessors, id);
  }
  module_.Remove(id);
  return Edit{step.verb, parent, id};
}

bool Editor::DependsOn(InstructionId later, InstructionId earlier) const {
  std::vector<bool> seen(module_.instructions.size());
  std::vector<InstructionId> stack = {later};
  while (!stack.empty()) {
    const InstructionId id = stack.back();
    stack.pop_back();
    if (id == earlier) return true;
    if (seen[id]) continue;
    seen[id] = true;
    absl::c_copy(module_[id].operands, std::back_inserter(stack));
    absl::c_copy(module_[id].control_predecessors, std::back_inserter(stack));
  }
  return false;
}

absl::StatusOr<Edit> Editor::Rewire(const Step& step) {
  const bool is_operand = step.verb == Verb::kSetOperand;
  Edit edit = {step.verb};
  HLOFUZZ_ASSIGN_OR_RETURN(edit.target,
                           FindInstruction(step.arguments[is_operand ? 0 : 1]));
  HLOFUZZ_ASSIGN_OR_RETURN(edit.input,
                           FindInstruction(step.arguments[is_operand ? 2 : 0]));
  Instruction& target = module_[edit.target];
  edit.computation = target.parent;
  const bool has_edge =
      absl::c_linear_search(target.control_predecessors, edit.input);
  if (step.verb == Verb::kRemoveControl) {
    if (!has_edge) return Invalid("there is no such edge");
    Erase(target.control_predecessors, edit.input);
    return edit;
  }
  if (module_[edit.input].parent != target.parent) {
    return Invalid("they are in different computations");
  }
  if (DependsOn(edit.input, edit.target)) return Invalid("it makes a cycle");
  if (!is_operand) {
    if (has_edge) return Invalid("the edge is already there");
    target.control_predecessors.push_back(edit.input);
    return edit;
  }
  if (!absl::SimpleAtoi(step.arguments[1], &edit.operand_index) ||
      edit.operand_index < 0 || edit.operand_index >= target.operands.size()) {
    return Invalid("there is no such operand");
  }
  InstructionId& operand = target.operands[edit.operand_index];
  if (!SameShape(module_[operand].shape, module_[edit.input].shape) ||
      MustBeContinued(module_[operand]) ||
      MustBeContinued(module_[edit.input])) {
    return Invalid("the new operand cannot stand for the old one");
  }
  operand = edit.input;
  return edit;
}

absl::StatusOr<Edit> Editor::SetRoot(const Step& step) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto id, FindInstruction(step.arguments[0]));
  InstructionId& root = module_.computations[module_[id].parent].root;
  if (!SameShape(module_[root].shape, module_[id].shape)) {
    return Invalid("the root would change shape");
  }
  root = id;
  return Edit{step.verb, module_[id].parent, id};
}

absl::StatusOr<Edit> Editor::AddComputation(const Step& step) {
  if (computations_.contains(step.arguments[0]) || HasName(step.arguments[1])) {
    return Invalid("a name is taken");
  }
  const ComputationId id = module_.AddComputation(step.arguments[0]);
  computations_[step.arguments[0]] = id;
  was_called_.push_back(false);
  module_.computations[id].root = Register(id, {.opcode = "parameter",
                                                .name = step.arguments[1],
                                                .shape = kScalarShape,
                                                .literal = "0"});
  return Edit{step.verb, id, module_.computations[id].root};
}

absl::StatusOr<Edit> Editor::RemoveComputation(const Step& step) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto id, FindComputation(step.arguments[0]));
  if (id == module_.entry || !Callers(module_)[id].empty()) {
    return Invalid("it is the entry, or still called");
  }
  module_.RemoveComputation(id);
  return Edit{step.verb, id};
}

}  // namespace hlofuzz
