#include "properties/compile/batch.h"

#include "generators/compile/steps.h"
#include "hlo/graph.h"
#include "reduce/slices.h"

namespace hlofuzz {

std::vector<Case> ProgramsOfBatch(const Case& batch) {
  std::vector<Case> programs;
  if (!batch.Has(verb::kBatch)) return programs;
  const Module& whole = batch.module;
  for (InstructionId id : whole.computations[whole.entry].instructions) {
    const Instruction& call = whole[id];
    if (call.opcode != "call" || call.callees.size() != 1) continue;
    Case program = batch;
    Module& module = program.module;
    module.entry = call.callees[0].id;
    const auto parameters = ParametersOf(module, module.entry);
    if (parameters.size() != call.operands.size()) continue;
    // Arguments and steps go by these names.
    for (size_t i = 0; i < parameters.size(); ++i)
      module[parameters[i]].name = whole[call.operands[i]].name;
    DropUnreached(module, {module.entry});
    Compact(module);
    MakeNamesUnique(module);
    std::erase(program.steps, Step{verb::kBatch});
    if (Tidy(program)) programs.push_back(std::move(program));
  }
  return programs;
}

}  // namespace hlofuzz
