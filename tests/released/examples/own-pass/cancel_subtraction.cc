// A pass that turns x - x into 0. That is right for integers, and wrong for
// floats, which may be NaN.

#include "subject/xla/pass_registry.h"
#include "xla/service/hlo_creation_utils.h"

namespace {

class CancelSubtraction : public xla::HloModulePass {
 public:
  explicit CancelSubtraction(bool also_floats) : also_floats_(also_floats) {}

  absl::string_view name() const override {
    return also_floats_ ? "cancel-any" : "cancel-integers";
  }

  using HloPassInterface::Run;
  absl::StatusOr<bool> Run(
      xla::HloModule* module,
      const absl::flat_hash_set<absl::string_view>& threads) override {
    bool changed = false;
    for (xla::HloComputation* computation :
         module->MakeNonfusionComputations(threads)) {
      for (xla::HloInstruction* instruction :
           computation->MakeInstructionPostOrder()) {
        if (!Cancels(*instruction)) continue;
        TF_RETURN_IF_ERROR(instruction->ReplaceAllUsesWith(
            xla::MakeScalarLike(instruction, 0)));
        changed = true;
      }
    }
    return changed;
  }

 private:
  bool Cancels(const xla::HloInstruction& instruction) const {
    return instruction.opcode() == xla::HloOpcode::kSubtract &&
           instruction.operand(0) == instruction.operand(1) &&
           (also_floats_ ||
            xla::ShapeUtil::ElementIsIntegral(instruction.shape()));
  }

  bool also_floats_;
};

const bool kRegistered =
    hlofuzz::RegisterPass<CancelSubtraction>(/*also_floats=*/false) &&
    hlofuzz::RegisterPass<CancelSubtraction>(/*also_floats=*/true);

}  // namespace
