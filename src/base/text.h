#ifndef HLOFUZZ_BASE_TEXT_H_
#define HLOFUZZ_BASE_TEXT_H_

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace hlofuzz {

inline bool IsOneOf(absl::string_view word,
                    std::initializer_list<absl::string_view> words) {
  for (absl::string_view candidate : words) {
    if (word == candidate) return true;
  }
  return false;
}

bool MatchesGlob(const std::string& glob, absl::string_view text);

// The same in every process and release, unlike absl::Hash.
uint64_t StableHash(absl::string_view text, uint64_t salt = 0);

absl::string_view WithoutByteOrderMark(absl::string_view text);

// One word to a POSIX shell.
std::string ShellQuote(absl::string_view word);

// The text on one line with no control characters, cut to about `max_bytes`.
std::string OneLine(absl::string_view text, size_t max_bytes = 400);

// The last lines of a log, on one line.
std::string EndOf(absl::string_view log);

// The choice that a misspelt word most likely meant. There must be one.
std::string Nearest(absl::string_view word,
                    const std::vector<std::string>& choices);

// "1 case", "12,000 cases".
std::string Counted(int64_t count, absl::string_view noun);
std::string WithCommas(int64_t number);

}  // namespace hlofuzz

#endif  // HLOFUZZ_BASE_TEXT_H_
