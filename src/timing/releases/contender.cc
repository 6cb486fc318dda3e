#include "timing/releases/contender.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "models/runner.h"
#include "properties/deaths.h"

namespace hlofuzz::timing {
namespace {

// Below this, resident memory shows the allocator's caches and the library's
// pages, and not the compiler's needs.
constexpr int64_t kLeastCompilerBytes = 32 << 20;

Repetition Quickest(std::string name, absl::Span<const Timing> turns,
                    int64_t bytes) {
  return {
      std::move(name),
      std::ranges::min(turns, {}, &Timing::processor_seconds).processor_seconds,
      std::ranges::min(turns, {}, &Timing::wall_seconds).wall_seconds, bytes};
}

void KeepLeast(Shares& least, const Shares& more) {
  for (const auto& [name, seconds] : more) {
    double& kept = least.try_emplace(name, seconds).first->second;
    kept = std::min(kept, seconds);
  }
}

}  // namespace

absl::Status Contender::Ask(
    absl::Duration limit,
    absl::FunctionRef<absl::Status(const LoadedProgram&)> ask) {
  front_end_.SetDeadline(absl::Now() + limit);
  absl::Status answer;
  const Outcome outcome = CatchDriverDeath([&]() -> Outcome {
    if (loaded_ == nullptr) {
      HLOFUZZ_ASSIGN_OR_RETURN(loaded_,
                               models::LoadProgram(front_end_, program_));
    }
    answer = ask(*loaded_);
    return kPassed;
  });
  if (Interrupted()) return absl::CancelledError("interrupted");
  HLOFUZZ_ASSIGN_OR_RETURN(const Verdict death, outcome);
  if (death && death->rule == kHang.id)
    return absl::DeadlineExceededError("it takes too long");
  if (death) return Invalid("the compiler dies: ", OneLine(death->actual, 200));
  // XLA's "internal" errors are none of the harness's.
  return answer.ok() ? answer : Invalid(OneLine(answer.message(), 200));
}

absl::StatusOr<Costs> Contender::Measure(absl::Duration least_time,
                                         absl::Duration limit) {
  Costs costs;
  HLOFUZZ_RETURN_IF_ERROR(
      Ask(limit, [&](const LoadedProgram& loaded) -> absl::Status {
        HLOFUZZ_ASSIGN_OR_RETURN(costs, loaded.Measure(arguments_, least_time));
        return absl::OkStatus();
      }));
  return costs;
}

absl::StatusOr<Profile> Contender::Trace(int times, absl::Duration limit) {
  Profile least;
  for (int i = 0; i < times; ++i) {
    HLOFUZZ_RETURN_IF_ERROR(
        Ask(limit, [&](const LoadedProgram& loaded) -> absl::Status {
          HLOFUZZ_ASSIGN_OR_RETURN(const Profile profile,
                                   loaded.Trace(arguments_));
          KeepLeast(least.passes, profile.passes);
          KeepLeast(least.kernels, profile.kernels);
          return absl::OkStatus();
        }));
  }
  return least;
}

// The release is left out, so that a history goes on across upgrades.
std::string CompileBenchmarkOf(const std::string& program) {
  return "compile/jaxlib/" + program;
}

// Kernels run on many threads, which spin while they wait.
std::string RunBenchmarkOf(const std::string& program) {
  return "run/jaxlib/" + program + "/real_time";
}

std::array<Repetition, 2> RepetitionsOf(const std::string& program,
                                        const Costs& costs) {
  return {Quickest(CompileBenchmarkOf(program), costs.compilations,
                   std::max(costs.compiler_bytes, kLeastCompilerBytes)),
          Quickest(RunBenchmarkOf(program), costs.calls, costs.planned_bytes)};
}

}  // namespace hlofuzz::timing
