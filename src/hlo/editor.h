#ifndef HLOFUZZ_HLO_EDITOR_H_
#define HLOFUZZ_HLO_EDITOR_H_

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "hlo/module.h"
#include "hlo/step.h"

namespace hlofuzz {

// An edit that was applied, with its names resolved.
struct Edit {
  Verb verb;
  ComputationId computation = kNoId;
  InstructionId target = kNoId;  // What was added, removed or given an input.
  InstructionId input = kNoId;   // The operand or control predecessor.
  int operand_index = 0;
};

// Applies edit steps to its own copy of a module, which stays well formed: a
// step that would break it is an error and changes nothing.
class Editor {
 public:
  explicit Editor(Module module);

  // Its address is stable, and it shows each edit at once.
  const Module& module() const { return module_; }
  Module Release() && { return std::move(module_); }

  absl::StatusOr<Edit> Apply(const Step& step);

  absl::StatusOr<InstructionId> FindInstruction(absl::string_view name) const;
  absl::StatusOr<ComputationId> FindComputation(absl::string_view name) const;
  // The instructions of the step's list.
  absl::StatusOr<std::vector<InstructionId>> FindList(const Step& step) const;

  // Whether an instruction, or a removed one, has this name.
  bool HasName(absl::string_view name) const {
    return instructions_.contains(name);
  }

 private:
  absl::StatusOr<Edit> Add(const Step& step);
  absl::Status Complete(Instruction& instruction) const;
  absl::Status SetCallee(const Step& step, ComputationId caller,
                         Instruction& instruction);
  absl::StatusOr<Edit> Remove(const Step& step);
  absl::StatusOr<Edit> Rewire(const Step& step);
  absl::StatusOr<Edit> SetRoot(const Step& step);
  absl::StatusOr<Edit> AddComputation(const Step& step);
  absl::StatusOr<Edit> RemoveComputation(const Step& step);

  InstructionId Register(ComputationId computation, Instruction instruction);
  bool DependsOn(InstructionId later, InstructionId earlier) const;

  Module module_;
  absl::flat_hash_map<std::string, InstructionId> instructions_;
  absl::flat_hash_map<std::string, ComputationId> computations_;
  // XLA marks a computation with its first caller's kind for good.
  std::vector<bool> was_called_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_EDITOR_H_
