#include "tests/faulty/passes.h"

#include "base/status.h"
#include "hlo/graph.h"
#include "properties/passes/values.h"

namespace hlofuzz {
namespace {

void Rewrite(const std::string& fault, Module& module) {
  InstructionId& root = module.computations[module.entry].root;
  if (fault == "pass-adds-parameter") {
    module.Add(
        module.entry,
        {.opcode = "parameter",
         .name = "more",
         .shape = "s32[]",
         .literal = absl::StrCat(ParametersOf(module, module.entry).size())});
  }
  if (fault == "pass-copies-root" || fault == "pass-keeps-quiet") {
    root = module.Add(module.entry, {.operands = {root},
                                     .opcode = "copy",
                                     .name = "more",
                                     .shape = module[root].shape});
  }
  for (InstructionId id = module.instructions.size() - 1; id >= 0; --id) {
    Instruction& instruction = module[id];
    if (fault == "pass-drops-order") instruction.control_predecessors.clear();
    if (fault == "pass-swaps-operands" && instruction.opcode == "subtract")
      std::swap(instruction.operands[0], instruction.operands[1]);
    if (instruction.opcode != "custom-call") continue;
    if (fault == "pass-drops-effects")
      EraseAttribute(instruction.attributes, "custom_call_has_side_effect");
    if (fault == "pass-repeats-effects")
      module.Add(instruction.parent, instruction);
  }
  MakeNamesUnique(module);
  std::erase_if(module.attributes, [](const Attribute& attribute) {
    const auto& [name, value] = attribute;
    return name != "replica_count";
  });
}

class FaultyProgram : public Program {
 public:
  FaultyProgram(const Passes& passes, std::unique_ptr<Program> sound,
                std::string fault)
      : passes_(passes), sound_(std::move(sound)), fault_(std::move(fault)) {}

  std::unique_ptr<Program> Clone() const override {
    return std::make_unique<FaultyProgram>(passes_, sound_->Clone(), fault_);
  }
  absl::StatusOr<bool> Run(const std::string&) override {
    if (fault_ == "pass-gives-up") return absl::InternalError("planted");
    Module module = ReadPrinted(Print(), "").value();
    Rewrite(fault_, module);
    sound_ = passes_.Load(module).value();
    return fault_ != "pass-keeps-quiet";
  }
  absl::Status Verify() override {
    return fault_ == "pass-damages" ? absl::InternalError("planted")
                                    : sound_->Verify();
  }
  std::string Print() const override { return sound_->Print(); }
  std::string Signature() const override { return sound_->Signature(); }
  absl::StatusOr<Evaluation> Evaluate(absl::Span<const Array> arguments,
                                      int64_t most_work,
                                      const Watcher& watcher) const override {
    return sound_->Evaluate(arguments, most_work, watcher);
  }

 private:
  const Passes& passes_;
  std::unique_ptr<Program> sound_;
  std::string fault_;
};

class FaultyPasses : public Passes {
 public:
  FaultyPasses(const Passes& sound, std::string fault)
      : sound_(sound), fault_(std::move(fault)) {}

  absl::StatusOr<std::unique_ptr<Program>> Load(
      const Module& module) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(auto program, sound_.Load(module));
    return std::make_unique<FaultyProgram>(sound_, std::move(program), fault_);
  }

 private:
  const Passes& sound_;
  std::string fault_;
};

}  // namespace

std::unique_ptr<Passes> NewFaultyPasses(const Passes* sound,
                                        const std::string& fault) {
  return sound == nullptr ? nullptr
                          : std::make_unique<FaultyPasses>(*sound, fault);
}

}  // namespace hlofuzz
