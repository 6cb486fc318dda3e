// The names of earlier releases, for the programs that use them. hlofuzz's own
// code is compiled without the aliases.

#ifndef HLOFUZZ_COMPAT_OLD_NAMES_H_
#define HLOFUZZ_COMPAT_OLD_NAMES_H_

#include <functional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"

// In a class, after the method that was renamed.
#define HLOFUZZ_OLD_METHOD(old_name, name)                  \
  template <typename... Arguments>                          \
  decltype(auto) old_name(Arguments&&... arguments) {       \
    return name(std::forward<Arguments>(arguments)...);     \
  }                                                         \
  template <typename... Arguments>                          \
  decltype(auto) old_name(Arguments&&... arguments) const { \
    return name(std::forward<Arguments>(arguments)...);     \
  }

namespace hlofuzz {

// If a program sets this, it is the pass "command" until the user names one.
inline auto& PassCommand() {
  static auto& command =
      *new std::function<absl::StatusOr<std::string>(absl::string_view)>;
  return command;
}

#ifndef HLOFUZZ_WITHOUT_OLD_NAMES
using Dice = class Sampler;
using Investigator = class CaseTriage;
using Ledger = class Recorder;
using Sighting = struct FailureGroup;
using Suspect = struct FailingCase;
using Tally = struct FuzzCounters;
using Whereabouts = struct WorkerProgress;

inline constexpr int kFeatureCount = 123;

inline constexpr auto HasLoader = [](const auto& subject) {
  return subject.loader() != nullptr;
};
inline constexpr auto HasTokens = [](const auto& subject) {
  return subject.tokens() != nullptr;
};
inline constexpr auto HasTracker = [](const auto& subject) {
  return subject.trackers() != nullptr;
};

#endif

}  // namespace hlofuzz

#endif  // HLOFUZZ_COMPAT_OLD_NAMES_H_
