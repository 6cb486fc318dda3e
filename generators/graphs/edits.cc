#include "generators/graphs/edits.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "generators/graphs/long_lists.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"

namespace hlofuzz {
namespace {

using enum Feature;

constexpr int kAttempts = 4;

}  // namespace

bool EditGenerator::Try(Verb verb, std::vector<std::string> arguments) {
  Step step = {verb, std::move(arguments)};
  const absl::StatusOr<Edit> edit = editor_.Apply(step);
  if (!edit.ok()) return false;
  last_touched_ = edit->target;
  steps_.push_back(std::move(step));
  return true;
}

std::string EditGenerator::FreshName() {
  std::string name;
  do {
    name = absl::StrCat("x", next_number_++);
  } while (editor_.HasName(name));
  return name;
}

InstructionId EditGenerator::PickInstruction() {
  if (module().HasInstruction(last_touched_) && sampler_.Chance(40)) {
    return last_touched_;
  }
  const InstructionId id = module().instructions.size() - 1 -
                           sampler_.Draw(module().instructions.size());
  if (!module().HasInstruction(id))
    return module().computations[module().entry].root;
  const bool is_crowded =
      sampler_.Used(kManyUsers) || sampler_.Used(kManyControlEdges);
  return sampler_.Chance(is_crowded ? 60 : 15)
             ? BusiestOf(
                   module(),
                   module().computations[module()[id].parent].instructions)
             : id;
}

// Another of the same computation: a neighbour, or any.
InstructionId EditGenerator::PickBeside(InstructionId id) {
  const auto& list = module().computations[module()[id].parent].instructions;
  if (sampler_.Chance(50)) return sampler_.Pick(list);
  const int place = std::ranges::find(list, id) - list.begin();
  static constexpr int kOffsets[] = {-1, -2, -3, -4, 1, 2};
  return list[std::clamp<int>(place + sampler_.Pick(kOffsets), 0,
                              list.size() - 1)];
}

void EditGenerator::AddRewiring() {
  for (int i = 0; i < kAttempts; ++i) {
    const Feature edit =
        sampler_.Choose({kAddControlEdge, kRewireOperand, kRemoveControlEdge});
    if (Perform(edit) && sampler_.Note(edit)) return;
  }
}

void EditGenerator::AddAnyEdit() {
  for (int i = 0; i < kAttempts; ++i) {
    const Feature edit = sampler_.Choose(
        {kAddInstruction, kRemoveInstruction, kRewireOperand, kAddControlEdge,
         kRemoveControlEdge, kMoveRoot, kAddComputation, kRemoveComputation});
    if (Perform(edit) && sampler_.Note(edit)) return;
  }
}

bool EditGenerator::Perform(Feature edit) {
  const InstructionId id = PickInstruction();
  switch (edit) {
    case kAddInstruction:
      return AddInstruction(id);
    case kRemoveInstruction:
      return RemoveInstruction(id);
    case kRewireOperand:
      return RewireOperand(id);
    case kAddControlEdge: {
      const std::string other = NameOf(PickBeside(id));
      return sampler_.Chance(30) ? Try(Verb::kAddControl, {NameOf(id), other})
                                 : Try(Verb::kAddControl, {other, NameOf(id)});
    }
    case kRemoveControlEdge:
      return RemoveControlEdge(id);
    case kMoveRoot:
      return Try(Verb::kSetRoot, {NameOf(id)});
    case kAddComputation:
      return AddComputation(id);
    default:
      return RemoveComputation();
  }
}

InstructionId EditGenerator::AddConstant(ComputationId computation) {
  Try(Verb::kAdd,
      {module().computations[computation].name, FreshName(), "constant"});
  return last_touched_;
}

bool EditGenerator::AddInstruction(InstructionId near) {
  Instruction added = {.shape = kScalarShape};
  static constexpr int kArities[] = {1, 1, 2, 2, 0, 3};
  for (int i = sampler_.Pick(kArities); i > 0; --i) {
    const InstructionId operand =
        added.operands.empty() ? near : PickBeside(near);
    if (MustBeContinued(module()[operand])) return false;
    added.operands.push_back(operand);
    added.shape = module()[near].shape;
  }
  MakePlain(module(), added);
  std::vector<std::string> arguments = {ParentOf(near), FreshName(),
                                        added.opcode};
  for (InstructionId id : added.operands) arguments.push_back(NameOf(id));
  if (!Try(Verb::kAdd, std::move(arguments))) return false;
  if (!added.operands.empty() && sampler_.Chance(15))
    GiveNewerOperand(last_touched_);
  return true;
}

// New instructions needn't be made in the order in which they can run.
void EditGenerator::GiveNewerOperand(InstructionId user) {
  const std::string operand = FreshName();
  if (Try(Verb::kAdd, {ParentOf(user), operand, "negate",
                       NameOf(module()[user].operands[0])})) {
    Try(Verb::kSetOperand, {NameOf(user), "0", operand});
  }
}

// As a pass would: first sends its users to one of its operands.
bool EditGenerator::RemoveInstruction(InstructionId near) {
  const Instruction removed = module()[near];
  if (removed.opcode == "parameter") return false;
  const InstructionId stand_in = removed.operands.empty()
                                     ? PickBeside(near)
                                     : sampler_.Pick(removed.operands);
  const Computation& computation = module().computations[removed.parent];
  if (computation.root == near) Try(Verb::kSetRoot, {NameOf(stand_in)});
  for (InstructionId user : computation.instructions) {
    for (size_t i = 0; i < module()[user].operands.size(); ++i) {
      if (module()[user].operands[i] == near &&
          !Try(Verb::kSetOperand,
               {NameOf(user), absl::StrCat(i), NameOf(stand_in)})) {
        return false;
      }
    }
  }
  return Try(Verb::kRemove, {removed.name});
}

bool EditGenerator::RewireOperand(InstructionId user) {
  // Half of the time, the instruction that was picked becomes the operand.
  InstructionId operand = PickBeside(user);
  if (sampler_.Chance(50)) std::swap(user, operand);
  const IdList& operands = module()[user].operands;
  return !operands.empty() &&
         Try(Verb::kSetOperand,
             {NameOf(user), absl::StrCat(sampler_.Draw(operands.size())),
              NameOf(operand)});
}

bool EditGenerator::RemoveControlEdge(InstructionId near) {
  std::vector<InstructionId> targets;
  for (auto id : module().computations[module()[near].parent].instructions) {
    if (!module()[id].control_predecessors.empty()) targets.push_back(id);
  }
  if (targets.empty()) return false;
  const InstructionId target = sampler_.Pick(targets);
  return Try(Verb::kRemoveControl,
             {NameOf(sampler_.Pick(module()[target].control_predecessors)),
              NameOf(target)});
}

bool EditGenerator::AddComputation(InstructionId near) {
  const std::string name = FreshName();
  if (!Try(Verb::kAddComputation, {name, FreshName()})) return false;
  for (int count = sampler_.Draw(3); count > 0; --count) {
    AddInstruction(last_touched_);
    Try(Verb::kSetRoot, {NameOf(last_touched_)});
  }
  // The caller may also go to an older computation that has none.
  const std::string callee =
      sampler_.Chance(30)
          ? module().computations[sampler_.Pick(module().ComputationIds())].name
          : name;
  if (const uint32_t caller = sampler_.Draw(3)) {
    Try(Verb::kAddCaller,
        {ParentOf(near), FreshName(), caller == 1 ? "call" : "fusion", callee,
         NameOf(near)});
  }
  return true;
}

bool EditGenerator::RemoveComputation() {
  const ComputationId id = sampler_.Pick(module().ComputationIds());
  if (id == module().entry) return false;
  const std::vector<InstructionId> callers = Callers(module())[id];
  for (InstructionId caller : callers) {
    if (module().HasInstruction(caller) && !RemoveInstruction(caller)) {
      return false;
    }
  }
  return Try(Verb::kRemoveComputation, {module().computations[id].name});
}

}  // namespace hlofuzz
