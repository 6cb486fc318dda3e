#include "models/runner.h"

#include "base/interrupt.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/text/format.h"
#include "models/operations.h"
#include "models/tuples.h"
#include "properties/compile/blame.h"
#include "properties/deaths.h"

namespace hlofuzz::models {

absl::StatusOr<std::unique_ptr<LoadedProgram>> LoadProgram(
    const FrontEnd& front_end, const Program& program,
    const std::map<std::string, std::string>& flags) {
  RunOptions options = {
      {.flags = flags}, program.shardy_mesh, program.stablehlo};
  int number = 0;
  for (InstructionId id : ParametersOf(program.module, program.module.entry)) {
    if (std::ranges::count(program.donated, program.module[id].name) > 0)
      options.compile.donated[number] = -1;
    ++number;
  }
  auto loaded = front_end.Load(program.module, options);
  if (!loaded.ok() && !options.shardy_mesh.empty()) {
    // Both ways lead to the same partitioner.
    options.shardy_mesh.clear();
    loaded = front_end.Load(program.module, options);
  }
  return loaded;
}

absl::Duration Runner::time_left() const {
  return Interrupted() ? absl::ZeroDuration() : deadline_ - absl::Now();
}

absl::StatusOr<const LoadedProgram*> Runner::Load(const Program& program) {
  constexpr size_t kMostLoaded = 8;
  const uint64_t hash =
      StableHash(WriteText(program.module), program.stablehlo.size());
  if (loaded_.contains(hash)) return loaded_[hash].get();
  auto loaded = LoadProgram(front_end_, program, flags_);
  HLOFUZZ_RETURN_IF_ERROR(loaded.status());
  if (loaded_.size() == kMostLoaded) loaded_.clear();
  return (loaded_[hash] = *std::move(loaded)).get();
}

absl::StatusOr<Execution> Runner::Run(const Invocation& invocation) {
  if (MustStop()) return Skip(kOutOfTime);
  front_end_.SetDeadline(deadline_);
  Execution execution;
  const Outcome outcome = CatchDriverDeath([&]() -> Outcome {
    HLOFUZZ_ASSIGN_OR_RETURN(const LoadedProgram* program,
                             Load(invocation.program));
    absl::StatusOr<std::vector<Computed>> results =
        program->Run(invocation.arguments);
    if (results.ok()) {
      execution.results = *std::move(results);
      return kPassed;
    }
    const Outcome error = OutcomeOfCompileError(results.status());
    // It may be one that only the user's own process has registered.
    const bool may_lack_library = std::ranges::any_of(
        invocation.program.module.instructions, IsLibraryCall);
    return error.ok() && !may_lack_library
               ? error
               : Outcome(Skip("the compiler declines it: ",
                              OneLine(results.status().message(), 200)));
  });
  HLOFUZZ_ASSIGN_OR_RETURN(execution.failure, outcome);
  if (execution.failure && ExceedsLimit(*execution.failure))
    return Skip(execution.failure->rule == kHang.id
                    ? kOutOfTime
                    : "it needs more memory than this machine has");
  return execution;
}

absl::StatusOr<std::vector<Computed>> Runner::Results(
    const Invocation& invocation) {
  HLOFUZZ_ASSIGN_OR_RETURN(Execution execution, Run(invocation));
  if (execution.failure)
    return Skip("the compiler fails on a part of it: ",
                OneLine(execution.failure->actual, 200));
  return std::move(execution.results);
}

absl::StatusOr<Values> Runner::Observe(const Invocation& invocation,
                                       IdSpan ids) {
  Values values = ValuesOf(invocation);
  if (ids.empty()) return values;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto results,
                           Results(CutOut(invocation, ids, {}, values)));
  for (size_t i = 0; i < ids.size(); ++i) values.emplace(ids[i], results[i]);
  return values;
}

Values ValuesOf(const Invocation& invocation,
                absl::Span<const Computed> results) {
  const Module& module = invocation.program.module;
  Values values;
  auto argument = invocation.arguments.begin();
  for (InstructionId id : ParametersOf(module, module.entry))
    values.emplace(id, Computed{*argument++});
  for (size_t i = 0; i < results.size(); ++i)
    values.emplace(ResultsOf(module)[i], results[i]);
  return values;
}

Invocation CutOut(const Invocation& whole, IdSpan results, const IdSet& given,
                  const Values& values) {
  Piece piece = Piece::Of(whole.program.module, results, given);
  Invocation part = {{std::move(piece.module), whole.program.shardy_mesh,
                      whole.program.donated}};
  Module& module = part.program.module;
  for (InstructionId id : ParametersOf(module, module.entry)) {
    const Computed& value = values.at(piece.inputs[part.arguments.size()].id);
    part.arguments.push_back(value.array);
    if (!value.sharding.empty())
      SetAttribute(module[id].attributes, "sharding", value.sharding);
  }
  return part;
}

}  // namespace hlofuzz::models
