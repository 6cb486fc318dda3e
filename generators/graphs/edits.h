#ifndef HLOFUZZ_GENERATORS_GRAPHS_EDITS_H_
#define HLOFUZZ_GENERATORS_GRAPHS_EDITS_H_

#include <string>
#include <vector>

#include "generators/policy.h"
#include "hlo/editor.h"
#include "hlo/step.h"

namespace hlofuzz {

// Appends edits to a case that has none yet. Each is tried on a copy of the
// module, and kept only if it applies.
class EditGenerator {
 public:
  EditGenerator(Case& test_case, Sampler& sampler)
      : steps_(test_case.steps), sampler_(sampler), editor_(test_case.module) {}

  // The module as the edits so far leave it.
  const Module& module() const { return editor_.module(); }

  // Changes one instruction's operands or control predecessors.
  void AddRewiring();
  // That, or adds or removes instructions or computations.
  void AddAnyEdit();

  // Adds an instruction with no edges, and returns it.
  InstructionId AddConstant(ComputationId computation);

  // Often the instruction that the last edit touched, so that edits interact.
  InstructionId PickInstruction();

 private:
  bool Try(Verb verb, std::vector<std::string> arguments);
  bool Perform(Feature edit);
  bool AddInstruction(InstructionId near);
  void GiveNewerOperand(InstructionId user);
  bool RemoveInstruction(InstructionId near);
  bool RewireOperand(InstructionId user);
  bool RemoveControlEdge(InstructionId near);
  bool AddComputation(InstructionId near);
  bool RemoveComputation();
  InstructionId PickBeside(InstructionId id);
  std::string FreshName();
  std::string NameOf(InstructionId id) const { return module()[id].name; }
  std::string ParentOf(InstructionId id) const {
    return module().computations[module()[id].parent].name;
  }

  std::vector<Step>& steps_;
  Sampler& sampler_;
  Editor editor_;
  InstructionId last_touched_ = kNoId;
  int next_number_ = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_GRAPHS_EDITS_H_
