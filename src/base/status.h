#ifndef HLOFUZZ_BASE_STATUS_H_
#define HLOFUZZ_BASE_STATUS_H_

#include <cerrno>
#include <cstring>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

#define HLOFUZZ_RETURN_IF_ERROR(expression)                   \
  do {                                                        \
    if (absl::Status status_ = (expression); !status_.ok()) { \
      return status_;                                         \
    }                                                         \
  } while (false)

#define HLOFUZZ_CONCAT_INNER(a, b) a##b
#define HLOFUZZ_CONCAT(a, b) HLOFUZZ_CONCAT_INNER(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define HLOFUZZ_ASSIGN_OR_RETURN_AS(result, target, expression) \
  auto result = (expression);                                   \
  if (!result.ok()) return std::move(result).status();          \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define HLOFUZZ_ASSIGN_OR_RETURN(target, expression)                     \
  HLOFUZZ_ASSIGN_OR_RETURN_AS(HLOFUZZ_CONCAT(result_, __LINE__), target, \
                              expression)

namespace hlofuzz {

template <typename... Pieces>
absl::Status Invalid(const Pieces&... pieces) {
  return absl::InvalidArgumentError(absl::StrCat(pieces...));
}

// Not an error of anybody's: what was asked for can't be judged here. The
// reason is shown to the user, once for all cases that have it.
template <typename... Pieces>
absl::Status Skip(const Pieces&... reason) {
  return absl::UnimplementedError(absl::StrCat(reason...));
}
inline bool IsSkip(const absl::Status& status) {
  return absl::IsUnimplemented(status);
}

// For a system call that has failed, and left its cause in errno.
inline absl::Status SystemFault(absl::string_view action) {
  return absl::InternalError(
      absl::StrCat("cannot ", action, ": ", std::strerror(errno)));
}

// Puts the place of an error before its cause.
inline absl::Status At(absl::string_view place, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(place, ": ", status.message())};
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_BASE_STATUS_H_
