#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "hlo/editor.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "reduce/shrinks.h"

namespace hlofuzz {
namespace {

// One half of an asynchronous pair is invalid without the other.
void DissolveBrokenPairs(Module& module, const Computation& computation) {
  const auto continues = [&](InstructionId id) {
    return absl::EndsWith(module[id].opcode, "-done") ||
           module[id].opcode == "async-update";
  };
  std::vector<InstructionId> unfinished;
  for (InstructionId id : computation.instructions) {
    const IdList& operands = module[id].operands;
    if (continues(id) &&
        (operands.empty() || std::erase(unfinished, operands[0]) == 0)) {
      MakePlain(module, module[id]);
    }
    if (MustBeContinued(module[id])) unfinished.push_back(id);
  }
  for (InstructionId id : unfinished) MakePlain(module, module[id]);
}

void RenumberParameters(Module& module, const Computation& computation) {
  std::vector<std::pair<int, InstructionId>> parameters;
  for (InstructionId id : computation.instructions) {
    int number = 0;
    if (module[id].opcode == "parameter" &&
        absl::SimpleAtoi(module[id].literal, &number)) {
      parameters.emplace_back(number, id);
    }
  }
  std::ranges::sort(parameters);
  for (size_t i = 0; i < parameters.size(); ++i) {
    module[parameters[i].second].literal = absl::StrCat(i);
  }
}

// Returns false if a fusion has dead code, which XLA's verifier refuses.
bool MarkFusions(Module& module) {
  for (Computation& computation : module.computations) {
    computation.is_fusion = false;
  }
  const std::vector<int32_t> uses = UseCounts(module);
  for (const Instruction& instruction : module.instructions) {
    if (instruction.opcode != "fusion") continue;
    Computation& fused = module.computations[instruction.callees[0].id];
    fused.is_fusion = true;
    for (InstructionId id : fused.instructions) {
      if ((uses[id] == 0) != (id == fused.root)) return false;
    }
  }
  return true;
}

// Drops what the step's list has lost, and returns whether the rest applies.
bool Repair(Step& step, Editor& editor) {
  step.arguments.erase(
      std::remove_if(step.arguments.begin() + step.ListStart(),
                     step.arguments.end(),
                     [&](const std::string& name) {
                       return !editor.FindInstruction(name).ok();
                     }),
      step.arguments.end());
  if (step.IsEdit()) {
    if (editor.Apply(step).ok()) return true;
    if (step.verb != Verb::kAdd) return false;
    return std::ranges::any_of(
        std::array{"constant", "negate", "add", "custom-call"},
        [&](const char* opcode) {
          step.arguments[2] = opcode;
          return editor.Apply(step).ok();
        });
  }
  for (size_t i = 0; i < step.ListStart(); ++i) {
    const std::string& name = step.arguments[i];
    if ((step.TypeOf(i) == Argument::kInstruction &&
         !editor.FindInstruction(name).ok()) ||
        (step.TypeOf(i) == Argument::kComputation &&
         !editor.FindComputation(name).ok())) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool Tidy(Case& test_case) {
  Module& module = test_case.module;
  for (const Computation& computation : module.computations) {
    DissolveBrokenPairs(module, computation);
    RenumberParameters(module, computation);
  }
  if (!CheckWellFormed(module).ok()) return false;
  Compact(module);
  if (!MarkFusions(module)) return false;
  if (test_case.steps.empty()) return true;
  Editor editor(module);
  for (Step& step : std::exchange(test_case.steps, {})) {
    if (Repair(step, editor)) test_case.steps.push_back(std::move(step));
  }
  return true;
}

}  // namespace hlofuzz
