#ifndef HLOFUZZ_SUBJECT_VERIFIER_H_
#define HLOFUZZ_SUBJECT_VERIFIER_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/module.h"

namespace hlofuzz {

// Which modules a subject holds to be valid. One that has none takes any module
// that is well formed.
class Verifier {
 public:
  virtual ~Verifier() = default;
  virtual absl::Status Validate(const Module& module) const = 0;
  // Rewrites what a user's module has that this subject's version lacks,
  // keeping the graph, and says what that was. An error means an invalid
  // module.
  virtual absl::StatusOr<std::vector<std::string>> Adapt(
      Module& module, absl::string_view source) const = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_VERIFIER_H_
