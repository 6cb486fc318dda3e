#ifndef HLOFUZZ_RUNNER_SUBPROCESS_H_
#define HLOFUZZ_RUNNER_SUBPROCESS_H_

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace hlofuzz {

// Another program. It and its children end with this object, and it ends with
// this process, however that ends.
class Subprocess {
 public:
  Subprocess() = default;
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  ~Subprocess() { Kill(); }

  // Its output replaces the file `log`, or with none goes to standard error.
  // It runs in `folder`.
  absl::Status Start(const std::vector<std::string>& command,
                     const std::string& log = "",
                     const std::string& folder = ".");
  bool running() const { return pid_ > 0; }

  // Once it has ended: whether it succeeded.
  std::optional<bool> Poll();
  // Gives Cancelled if the user interrupts.
  absl::StatusOr<bool> Wait();
  void Kill();

 private:
  pid_t pid_ = -1;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_SUBPROCESS_H_
