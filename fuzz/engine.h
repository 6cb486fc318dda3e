// A property as a libFuzzer target.

#ifndef HLOFUZZ_FUZZ_ENGINE_H_
#define HLOFUZZ_FUZZ_ENGINE_H_

#include <string>
#include <vector>

#include "absl/time/clock.h"
#include "fuzz/mutation.h"
#include "fuzz/options.h"
#include "runner/fuzzing/counters.h"
#include "runner/process/sandbox.h"

namespace hlofuzz {

class Engine {
 public:
  // `arguments` are those of the program, for starting it over.
  Engine(FuzzOptions options, std::vector<std::string> arguments);

  // As LLVMFuzzerTestOneInput.
  int Execute(absl::string_view input);
  // As LLVMFuzzerCustomMutator. `donor` must lie outside `data`.
  size_t Mutate(uint8_t* data, size_t size, size_t room,
                absl::string_view donor, unsigned seed);

 private:
  [[noreturn]] void Report(const Diagnosis& diagnosis, const Case& test_case);
  void Save(const std::string& id, absl::string_view input);
  [[noreturn]] void StartAfresh();

  const FuzzOptions options_;
  const Target target_;
  std::vector<std::string> arguments_;
  const std::vector<KnownDefect> known_;
  std::vector<const KnownDefect*> avoided_;
  FuzzCounters* const counters_;
  std::unique_ptr<Sandbox> release_;
  std::string last_parent_;
  std::string failed_input_;
  const absl::Time start_ = absl::Now();
};

// With status 2 and a message for an error. No destructor runs.
[[noreturn]] void Exit(const absl::Status& status);

template <typename T>
T ValueOrExit(absl::StatusOr<T> result) {
  if (!result.ok()) Exit(result.status());
  return *std::move(result);
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_FUZZ_ENGINE_H_
