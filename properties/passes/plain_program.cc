#include "properties/passes/plain_program.h"

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "hlo/graph.h"
#include "hlo/text/format.h"

namespace hlofuzz {

namespace {

std::string WithoutLayouts(absl::string_view shape) {
  std::string plain;
  int depth = 0;
  for (const char c : shape) {
    depth += c == '{';
    if (depth == 0) plain += c;
    depth -= c == '}';
  }
  return plain;
}

class PlainProgram : public Program {
 public:
  explicit PlainProgram(Module module) : module_(std::move(module)) {}

  std::unique_ptr<Program> Clone() const override {
    return AsPlainProgram(module_);
  }
  absl::StatusOr<bool> Run(const std::string& pass) override {
    return Skip("only XLA has ", pass);
  }
  absl::Status Verify() override { return CheckWellFormed(module_); }
  std::string Print() const override { return WriteText(module_); }

  std::string Signature() const override {
    std::vector<std::string> parameters;
    for (InstructionId id : ParametersOf(module_, module_.entry))
      parameters.push_back(WithoutLayouts(module_[id].shape));
    const std::string& result =
        module_[module_.computations[module_.entry].root].shape;
    return result.empty() ? ""
                          : absl::StrCat("(", absl::StrJoin(parameters, ", "),
                                         ") -> ", WithoutLayouts(result));
  }

  absl::StatusOr<Evaluation> Evaluate(absl::Span<const Array>, int64_t,
                                      const Watcher&) const override {
    return Skip("it has no evaluator");
  }

 private:
  Module module_;
};

}  // namespace

std::unique_ptr<Program> AsPlainProgram(Module module) {
  return std::make_unique<PlainProgram>(std::move(module));
}

}  // namespace hlofuzz
