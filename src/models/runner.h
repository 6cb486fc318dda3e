// Runs a model and its pieces on a subject.

#ifndef HLOFUZZ_MODELS_RUNNER_H_
#define HLOFUZZ_MODELS_RUNNER_H_

#include <functional>
#include <map>

#include "absl/container/flat_hash_map.h"
#include "models/piece.h"
#include "models/program.h"
#include "properties/outcome.h"
#include "subject/front_end.h"

namespace hlofuzz::models {

// Of a program's entry.
using Values = absl::flat_hash_map<InstructionId, Computed>;

struct Execution {
  std::vector<Computed> results;
  // In their place, if the compiler died or failed.
  Verdict failure = kPassed;
};

// With its donations and its mesh. Throws a DriverDeath.
absl::StatusOr<std::unique_ptr<LoadedProgram>> LoadProgram(
    const FrontEnd& front_end, const Program& program,
    const std::map<std::string, std::string>& flags = {});

class Runner {
 public:
  using Progress = std::function<void(absl::string_view activity)>;

  // `flags` are XLA's.
  Runner(const FrontEnd& front_end, absl::Time deadline, Progress progress,
         std::map<std::string, std::string> flags = {})
      : front_end_(front_end),
        deadline_(deadline),
        progress_(std::move(progress)),
        flags_(std::move(flags)) {}

  // Any error says why it wasn't run.
  absl::StatusOr<Execution> Run(const Invocation& invocation);
  // The same, where a failure is an error too.
  absl::StatusOr<std::vector<Computed>> Results(const Invocation& invocation);
  // The parameters and these values, from a run that has them as its results.
  absl::StatusOr<Values> Observe(const Invocation& invocation, IdSpan ids);

  absl::Duration time_left() const;
  bool MustStop() const { return time_left() <= absl::ZeroDuration(); }
  void Report(absl::string_view activity) const { progress_(activity); }

 private:
  absl::StatusOr<const LoadedProgram*> Load(const Program& program);

  const FrontEnd& front_end_;
  const absl::Time deadline_;
  const Progress progress_;
  const std::map<std::string, std::string> flags_;
  // The last few, by the hash of their text.
  std::map<uint64_t, std::unique_ptr<LoadedProgram>> loaded_;
};

inline constexpr char kOutOfTime[] = "the time ran out; --time gives it more";

// The parameters, and the results if there are any.
Values ValuesOf(const Invocation& invocation,
                absl::Span<const Computed> results = {});

// The piece that computes `results` from the `given` values, which keep the
// shardings that they had.
Invocation CutOut(const Invocation& whole, IdSpan results, const IdSet& given,
                  const Values& values);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_RUNNER_H_
