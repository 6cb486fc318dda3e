#ifndef HLOFUZZ_SUBJECT_XLA_XLA_MODULE_H_
#define HLOFUZZ_SUBJECT_XLA_XLA_MODULE_H_

#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "hlo/editor.h"
#include "hlo/module.h"
#include "xla/hlo/ir/hlo_module.h"

namespace hlofuzz {

// XLA's parser, without its verifier.
absl::StatusOr<std::unique_ptr<xla::HloModule>> ParseWithXla(
    absl::string_view text);

// With every constant.
std::string PrintWithXla(const xla::HloModule& module);

// Copies a computation's graph into the slots that the functions name.
void ExportComputation(
    const xla::HloComputation& source,
    absl::FunctionRef<InstructionId(const xla::HloInstruction*)> id_of,
    absl::FunctionRef<ComputationId(const xla::HloComputation*)> callee_id_of,
    Module& graph);

// An xla::HloModule that follows one of ours, and the ids that connect them.
class XlaModule {
 public:
  // `model` must outlive this.
  explicit XlaModule(const Module& model);

  absl::Status Build();
  absl::Status Mirror(const Edit& edit);
  Module Export();

  // The instruction that Build failed on.
  InstructionId unbuilt() const { return unbuilt_; }

  const Module& model() const { return model_; }
  xla::HloModule& module() { return module_; }

  xla::HloInstruction* instruction(InstructionId id) const {
    return instructions_[id];
  }
  xla::HloComputation* computation(ComputationId id) const {
    return computations_.at(id);
  }
  template <typename Pointer = xla::HloInstruction*>
  std::vector<Pointer> instructions(IdSpan ids) const {
    std::vector<Pointer> pointers;
    for (InstructionId id : ids) pointers.push_back(instructions_[id]);
    return pointers;
  }

  // Between our ids and XLA's unique ids, also for what was removed. An id that
  // one side never had becomes one that the other never has.
  int64_t XlaInstructionId(InstructionId id) const;
  int64_t XlaComputationId(ComputationId id) const;
  InstructionId OurInstructionId(int64_t unique_id) const;
  ComputationId OurComputationId(int64_t unique_id) const;

 private:
  using Owned = std::unique_ptr<xla::HloInstruction>;

  absl::Status AddComputation(ComputationId id);
  absl::StatusOr<Owned> Create(InstructionId id);
  Owned CreateDirectly(const Instruction& source, const xla::Shape& shape);
  absl::StatusOr<Owned> CreateFromProto(InstructionId id);
  absl::StatusOr<const xla::Shape*> ShapeOf(const std::string& text);
  void Remember(InstructionId id);

  const Module& model_;
  xla::HloModule module_;
  InstructionId unbuilt_ = kNoId;
  std::vector<xla::HloInstruction*> instructions_;
  absl::flat_hash_map<int64_t, xla::HloComputation*> computations_;
  std::vector<int64_t> xla_instruction_ids_;
  std::vector<InstructionId> our_instruction_ids_;
  absl::flat_hash_map<ComputationId, int64_t> xla_computation_ids_;
  absl::flat_hash_map<int64_t, ComputationId> our_computation_ids_;
  absl::flat_hash_map<std::string, xla::Shape> shapes_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_XLA_XLA_MODULE_H_
