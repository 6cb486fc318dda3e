#include "models/dump.h"

#include "hlo/mesh/devices.h"
#include "models/operations.h"
#include "properties/compile/blame.h"
#include "properties/compile/check.h"
#include "properties/programs/comparison.h"
#include "properties/programs/stages.h"
#include "reference/values/shards.h"

namespace hlofuzz::models {

Verdict FindWrongStage(const Invocation& invocation,
                       absl::Span<const Snapshot> stages) {
  constexpr values::Budget kBudget = {.steps = 4e7, .elements = 1 << 23};
  const Module& module = invocation.program.module;
  // A dump doesn't say which shard of a result each device has.
  if (stages.size() < 2 || DevicesOf(module).partitions > 1 ||
      invocation.program.stand_ins > 0 || StepsOf(module) > kBudget.steps / 2)
    return kPassed;
  std::vector<Array> arguments;
  for (const PackedArray& argument : invocation.arguments)
    arguments.push_back(argument.Unpacked());
  absl::StatusOr<values::Interpretation> expected =
      values::Interpret(module, arguments, kBudget);
  if (!expected.ok()) return kPassed;
  for (values::Tensor& result : expected->results)
    result = WithZerosOfEitherSign(result);
  const auto compare = [&](const Snapshot& stage) -> Verdict {
    const absl::StatusOr<Module> read = ReadPrinted(stage.text, "");
    const auto run = read.ok() ? values::Interpret(*read, arguments, kBudget)
                               : read.status();
    if (!run.ok()) return kPassed;
    // A stage may rely on what its own back end does where the semantics are
    // open.
    expected->causes.Add(run->causes);
    return CompareRuns(*expected, *run, kWrongCompiledValue,
                       kWrongCompiledValue)
        .value_or(kPassed);
  };
  if (!compare(stages.back())) return kPassed;
  for (const Snapshot& stage : stages) {
    Verdict wrong = compare(stage);
    if (!wrong) continue;
    // Without the passes' own files, it is only known that one of them did it.
    SetStage(stage.after == kCodegenStage ? "optimizations" : stage.after,
             "after", *wrong);
    return wrong;
  }
  return kPassed;
}

}  // namespace hlofuzz::models
