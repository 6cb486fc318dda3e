#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "base/files.h"
#include "base/folders.h"
#include "base/subprocess.h"
#include "bench/generated_cases.h"
#include "bench/throughput.h"
#include "hlo/graph.h"
#include "hlo/text/format.h"
#include "properties/compile/batch.h"
#include "runner/process/sandbox.h"
#include "subject/jaxlib.h"
#include "subject/origin.h"

namespace hlofuzz::bench {
namespace {

constexpr int kCompiledCases = 100;

// As bare_loop.py reads it.
std::string WithArgumentsLine(const Module& module) {
  std::string line = "//";
  for (InstructionId id : ParametersOf(module, module.entry)) {
    for (const ArrayShape& shape :
         ArraysOf(module[id].shape).value_or(std::vector<ArrayShape>()))
      absl::StrAppend(&line, " ", NumpyNameOf(shape.type->name), ":",
                      absl::StrJoin(shape.dimensions, ","));
  }
  return line + "\n" + WriteText(module);
}

class CompiledCases {
 public:
  absl::StatusOr<Effort> TimeBareLoop() {
    HLOFUZZ_RETURN_IF_ERROR(SetUp());
    HLOFUZZ_ASSIGN_OR_RETURN(const auto folder, ScratchFolder::Create());
    std::vector<std::string> command = {
        target_.subject->Need<JaxlibPython>().path, "-B",
        SharedFile("python/driver/bare_loop.py")};
    for (const int round : rounds_) {
      const Case test_case = CaseOfRound(*target_.property, round);
      std::vector<Case> programs = ProgramsOfBatch(test_case);
      if (programs.empty()) programs = {test_case};
      for (const Case& program : programs) {
        command.push_back(folder.path() / absl::StrCat(command.size()));
        HLOFUZZ_RETURN_IF_ERROR(WriteFileAtomically(
            command.back(), WithArgumentsLine(program.module)));
      }
    }
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string output, OutputOf(command));
    // XLA may have logged something before it.
    const size_t line = output.rfind('\n', output.size() - 2) + 1;
    double seconds = 0;
    if (!absl::SimpleAtod(output.substr(line), &seconds))
      return absl::InternalError("the bare loop printed no time");
    return Effort{absl::Seconds(seconds)};
  }

  absl::StatusOr<Effort> TimeProperty() {
    HLOFUZZ_RETURN_IF_ERROR(SetUp());
    const absl::Time start = absl::Now();
    for (const int round : rounds_)
      HLOFUZZ_RETURN_IF_ERROR(
          sandbox_->Run(target_, CaseOfRound(*target_.property, round))
              .status());
    return Effort{absl::Now() - start};
  }

 private:
  // Neither side is timed as it starts Python.
  absl::Status SetUp() {
    if (sandbox_ != nullptr) return absl::OkStatus();
    HLOFUZZ_ASSIGN_OR_RETURN(subject_, NewJaxlibSubject({}));
    HLOFUZZ_RETURN_IF_ERROR(subject_->Need<External>().SetUp());
    target_ = {subject_.get(), FindProperty("compile-values")};
    sandbox_ =
        std::make_unique<Sandbox>(std::vector{target_.subject}, Limits());
    rounds_ = PassingRounds(*sandbox_, target_, kCompiledCases);
    return absl::OkStatus();
  }

  std::shared_ptr<const Subject> subject_;
  Target target_ = {};
  std::unique_ptr<Sandbox> sandbox_;
  std::vector<int> rounds_;
};

}  // namespace

std::vector<ThroughputWorkload> CompileWorkloads() {
  const auto cases = std::make_shared<CompiledCases>();
  return {{"compile-bare/jaxlib/generated", kCompiledCases,
           [cases] { return cases->TimeBareLoop(); }},
          {"compile-values/jaxlib/generated", kCompiledCases,
           [cases] { return cases->TimeProperty(); }}};
}

}  // namespace hlofuzz::bench
