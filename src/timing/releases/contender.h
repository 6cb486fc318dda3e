// One program on one release.

#ifndef HLOFUZZ_TIMING_RELEASES_CONTENDER_H_
#define HLOFUZZ_TIMING_RELEASES_CONTENDER_H_

#include <array>
#include <memory>
#include <string>

#include "models/program.h"
#include "subject/front_end.h"
#include "subject/subject.h"
#include "timing/measurements.h"

namespace hlofuzz::timing {

class Contender {
 public:
  // The subject has a FrontEnd. `arguments` is as in LoadedProgram::Measure.
  Contender(const Subject& subject, const models::Program& program,
            std::string arguments)
      : front_end_(subject.Need<FrontEnd>()),
        program_(program),
        arguments_(std::move(arguments)) {}

  // An error is the subject's own, or says how it died. It is DeadlineExceeded
  // past the limit, and Cancelled if the user interrupts.
  absl::StatusOr<Costs> Measure(
      absl::Duration least_time,
      absl::Duration limit = absl::InfiniteDuration());
  // Each share is the least of so many profiles.
  absl::StatusOr<Profile> Trace(
      int times, absl::Duration limit = absl::InfiniteDuration());

 private:
  absl::Status Ask(absl::Duration limit,
                   absl::FunctionRef<absl::Status(const LoadedProgram&)> ask);

  const FrontEnd& front_end_;
  const models::Program& program_;
  const std::string arguments_;
  std::unique_ptr<LoadedProgram> loaded_;
};

// The names of a program's two benchmarks.
std::string CompileBenchmarkOf(const std::string& program);
std::string RunBenchmarkOf(const std::string& program);

// One for each of those, from the quickest turns. Whatever else the machine
// does only ever adds time.
std::array<Repetition, 2> RepetitionsOf(const std::string& program,
                                        const Costs& costs);

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_RELEASES_CONTENDER_H_
