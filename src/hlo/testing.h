// Helpers for tests.

#ifndef HLOFUZZ_HLO_TESTING_H_
#define HLOFUZZ_HLO_TESTING_H_

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "hlo/text/format.h"

namespace hlofuzz {

// Tests run in the checkout. Those that need this folder skip without it.
inline constexpr char kSharedInputs[] = "../shared/inputs";

inline constexpr char kDomain01[] =
    R"(, domain={kind="sharding", exit={maximal device=0}, entry={maximal device=1}})";
inline constexpr char kDomain10[] =
    R"(, domain={kind="sharding", exit={maximal device=1}, entry={maximal device=0}})";

// An error throws, which fails the test with its message.
template <typename... Pieces>
Module Parse(const Pieces&... pieces) {
  return ReadText(absl::StrCat(pieces...)).value();
}

// The ids of the named instructions, as in Ids(module, "p a b").
inline std::vector<InstructionId> Ids(const Module& module,
                                      absl::string_view names) {
  std::vector<InstructionId> ids;
  for (absl::string_view name : absl::StrSplit(names, ' ', absl::SkipEmpty())) {
    InstructionId id = 0;
    while (module.instructions.at(id).name != name) ++id;
    ids.push_back(id);
  }
  return ids;
}

inline InstructionId Id(const Module& module, absl::string_view name) {
  return Ids(module, name).at(0);
}

template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return result.ok() ? "no error" : std::string(result.status().message());
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_TESTING_H_
