#include "subject/passes.h"

#include "base/status.h"
#include "hlo/array.h"
#include "hlo/opcodes.h"
#include "hlo/text/format.h"
#include "subject/parts.h"
#include "subject/xla/evaluator.h"
#include "subject/xla/pass_registry.h"
#include "subject/xla/xla_module.h"
#include "xla/layout_util.h"
#include "xla/service/hlo_verifier.h"

namespace hlofuzz {
namespace {

// XLA's parser makes up the elements of constants that have none, which passes
// then copy and print. Past this many in a module, constants become opaque.
constexpr int64_t kMostMadeUpElements = 1 << 20;

std::string TextForPasses(const Module& module) {
  if (!HasElidedConstant(module)) return WriteText(module);
  Module affordable = WithoutElidedConstants(module);
  int64_t left = kMostMadeUpElements;
  for (InstructionId id = 0; id < module.instructions.size(); ++id) {
    if (!IsElidedConstant(module[id])) continue;
    const auto arrays = ArgumentShapes(module[id].shape);
    if (!arrays) continue;
    int64_t elements = 0;
    for (const ArrayShape& array : *arrays) elements += array.size();
    if (elements > left) continue;
    left -= elements;
    affordable[id] = module[id];
  }
  return WriteText(affordable);
}

bool HasPackedElements(const xla::HloModule& module) {
  for (const xla::HloComputation* computation : module.computations()) {
    for (const xla::HloInstruction* instruction : computation->instructions()) {
      if (xla::LayoutUtil::HasCustomElementSizeInBits(instruction->shape()))
        return true;
    }
  }
  return false;
}

class XlaProgram : public Program {
 public:
  XlaProgram(std::unique_ptr<xla::HloModule> module, bool is_strict,
             bool has_layouts = false)
      : module_(std::move(module)),
        is_strict_(is_strict),
        has_layouts_(has_layouts) {}

  std::unique_ptr<Program> Clone() const override {
    return std::make_unique<XlaProgram>(module_->Clone(""), is_strict_,
                                        has_layouts_);
  }

  absl::StatusOr<bool> Run(const std::string& name) override {
    const std::unique_ptr<xla::HloPassInterface> pass =
        NewPass(name, module_.get());
    if (pass == nullptr) return absl::NotFoundError("no pass is named " + name);
    // It may lose the sizes of packed elements, so pipelines set them again.
    const bool repacks = name == kLayoutPass && HasPackedElements(*module_);
    HLOFUZZ_ASSIGN_OR_RETURN(const bool changed, pass->Run(module_.get()));
    if (repacks)
      HLOFUZZ_RETURN_IF_ERROR(
          NewPass(kPackingPass, module_.get())->Run(module_.get()).status());
    module_->Cleanup();
    const PassInfo& info = *FindPass(name.substr(0, name.find('/')));
    has_layouts_ =
        name == kLayoutPass ||
        (has_layouts_ && info.place() == PassInfo::Place::kAfterLayouts);
    // A pass may leave the schedule stale, even beyond repair.
    if (module_->has_schedule() && !module_->schedule().Update().ok()) {
      module_->clear_schedule();
    }
    return changed;
  }

  absl::Status Verify() override {
    xla::HloVerifierOpts options;
    options.allow_mixed_precision = !is_strict_;
    options.allow_unbounded_dynamism = !is_strict_;
    options.verify_unique_channel_ids = false;
    options.layout_sensitive = has_layouts_;
    return xla::HloVerifier(std::move(options)).Run(module_.get()).status();
  }

  // What the input needs, its outputs may have too.
  absl::Status VerifyAsStrictlyAsPossible() {
    if (Verify().ok()) return absl::OkStatus();
    is_strict_ = false;
    return Verify();
  }

  std::string Print() const override { return PrintWithXla(*module_); }

  int64_t InstructionCount() const override {
    return module_->instruction_count();
  }

  std::string Signature() const override {
    xla::ProgramShape shape =
        module_->entry_computation()->ComputeProgramShape();
    for (int i = 0; i < shape.parameters_size(); ++i) {
      shape.set_parameter_names(i, absl::StrCat(i));
    }
    return xla::ShapeUtil::HumanString(shape);
  }

  absl::StatusOr<Evaluation> Evaluate(absl::Span<const Array> arguments,
                                      int64_t most_work,
                                      const Watcher& watcher) const override {
    return EvaluateWithXla(*module_, arguments, most_work, watcher);
  }

 private:
  std::unique_ptr<xla::HloModule> module_;
  bool is_strict_;
  // They have been assigned, and each pass since then promises to keep them.
  bool has_layouts_;
};

class XlaPassRunner : public Passes {
 public:
  absl::StatusOr<std::unique_ptr<Program>> Load(
      const Module& module) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(auto parsed, ParseWithXla(TextForPasses(module)));
    auto program = std::make_unique<XlaProgram>(std::move(parsed), true);
    HLOFUZZ_RETURN_IF_ERROR(program->VerifyAsStrictlyAsPossible());
    return program;
  }
};

}  // namespace

const Passes& XlaPasses() {
  static const XlaPassRunner kPasses;
  return kPasses;
}

}  // namespace hlofuzz
