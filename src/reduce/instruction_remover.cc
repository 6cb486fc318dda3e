#include "reduce/instruction_remover.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/numbers.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"

namespace hlofuzz {
namespace {

// Keeps the operands of a spliced instruction from piling up on its users.
constexpr size_t kMostStandIns = 16;

class Remover {
 public:
  Remover(Case& c, StandIn stand_in)
      : case_(c),
        module_(c.module),
        stand_in_(stand_in),
        callers_(Callers(c.module)),
        removed_(c.module.instructions.size()) {}

  bool Run(IdSpan ids) {
    std::vector<std::pair<int, InstructionId>> parameters;
    for (InstructionId id : ids) {
      const Instruction& instruction = module_[id];
      int number = 0;
      if (instruction.opcode == "parameter" &&
          absl::SimpleAtoi(instruction.literal, &number)) {
        parameters.emplace_back(number, id);
      } else {
        removed_[id] = true;
      }
    }
    std::sort(parameters.rbegin(), parameters.rend());
    for (const auto& [number, id] : parameters) RemoveParameter(number, id);
    for (ComputationId id : module_.ComputationIds()) {
      if (!Rewire(id)) return false;
    }
    RenameInSteps();
    return true;
  }

 private:
  // Only a call or a fusion can do with one operand fewer.
  void RemoveParameter(int number, InstructionId id) {
    const auto& callers = callers_[module_[id].parent];
    for (InstructionId caller : callers) {
      if (!IsOneOf(module_[caller].opcode, {"call", "fusion"}) ||
          number >= module_[caller].operands.size()) {
        return;
      }
    }
    for (InstructionId caller : callers) {
      module_[caller].operands.erase(module_[caller].operands.begin() + number);
    }
    removed_[id] = true;
  }

  bool Rewire(ComputationId id) {
    Computation& computation = module_.computations[id];
    std::vector<InstructionId> kept;
    absl::flat_hash_map<absl::string_view, InstructionId> first_of_shape;
    for (InstructionId member : computation.instructions) {
      Instruction& instruction = module_[member];
      const bool intact = SkipRemoved(instruction);
      if (!removed_[member]) {
        if (!intact) MakePlain(module_, instruction);
        kept.push_back(member);
        first_of_shape.try_emplace(instruction.shape, member);
        continue;
      }
      // From here on, a removed instruction's operands are its stand-ins.
      const auto earlier = first_of_shape.find(instruction.shape);
      ChooseStandIns(instruction,
                     earlier == first_of_shape.end() ? kNoId : earlier->second);
      instruction.parent = kNoId;
    }
    computation.instructions = kept;
    if (kept.empty()) return false;
    if (!removed_[computation.root]) return true;
    // Its stand-ins are the first choice. Callers rely on the root's shape.
    std::ranges::copy(module_[computation.root].operands,
                      std::back_inserter(kept));
    const auto fitting =
        std::find_if(kept.rbegin(), kept.rend(), [&](InstructionId root) {
          return callers_[id].empty() ||
                 SameShape(module_[root].shape,
                           module_[computation.root].shape);
        });
    if (fitting == kept.rend()) return false;
    computation.root = *fitting;
    return true;
  }

  // Returns whether each operand still has one of the same shape in its place.
  bool SkipRemoved(Instruction& instruction) {
    bool intact = true;
    IdList operands;
    IdList control;
    const auto add = [&](InstructionId input, IdList& list) {
      if (!removed_[input]) return list.push_back(input);
      const Instruction& gone = module_[input];
      list.insert(list.end(), gone.operands.begin(), gone.operands.end());
      control.insert(control.end(), gone.control_predecessors.begin(),
                     gone.control_predecessors.end());
    };
    for (InstructionId operand : instruction.operands) {
      const size_t before = operands.size();
      add(operand, operands);
      intact &=
          operands.size() == before + 1 &&
          (operands.back() == operand ||
           SameShape(module_[operands.back()].shape, module_[operand].shape));
    }
    for (InstructionId input : instruction.control_predecessors) {
      add(input, control);
    }
    if (control != instruction.control_predecessors) Deduplicate(control);
    instruction.operands = std::move(operands);
    instruction.control_predecessors = std::move(control);
    return intact;
  }

  static void Deduplicate(IdList& ids) {
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  }

  void ChooseStandIns(Instruction& gone, InstructionId earlier) {
    IdList& operands = gone.operands;
    if (stand_in_ == StandIn::kItsOperands) {
      for (IdList* ids : {&operands, &gone.control_predecessors}) {
        Deduplicate(*ids);
        if (ids->size() > kMostStandIns) {
          ids->erase(ids->begin(), ids->end() - kMostStandIns);
        }
      }
      return;
    }
    gone.control_predecessors.clear();
    const auto alike =
        std::ranges::find_if(operands, [&](InstructionId operand) {
          return SameShape(module_[operand].shape, gone.shape);
        });
    InstructionId chosen = kNoId;
    if (stand_in_ == StandIn::kEarlierOfItsShape) chosen = earlier;
    if (stand_in_ == StandIn::kOneOperand && alike != operands.end()) {
      chosen = *alike;
    }
    operands = chosen == kNoId ? IdList() : IdList{chosen};
  }

  // A sequence loses the name instead, which Tidy sees to.
  void RenameInSteps() {
    absl::flat_hash_map<absl::string_view, absl::string_view> names;
    for (const Instruction& gone : module_.instructions) {
      if (gone.parent == kNoId && !gone.operands.empty()) {
        names[gone.name] = module_[gone.operands.back()].name;
      }
    }
    for (Step& step : case_.steps) {
      if (InfoOf(step.verb).lists_all) continue;
      for (size_t i = 0; i < step.arguments.size(); ++i) {
        const auto found = names.find(step.arguments[i]);
        if (step.TypeOf(i) == Argument::kInstruction && found != names.end()) {
          step.arguments[i] = std::string(found->second);
        }
      }
    }
  }

  Case& case_;
  Module& module_;
  StandIn stand_in_;
  std::vector<std::vector<InstructionId>> callers_;
  std::vector<bool> removed_;
};

}  // namespace

bool RemoveFromCase(Case& test_case, IdSpan ids, StandIn stand_in) {
  return Remover(test_case, stand_in).Run(ids);
}

}  // namespace hlofuzz
