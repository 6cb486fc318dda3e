#include "base/text.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace hlofuzz {

bool MatchesGlob(const std::string& glob, absl::string_view text) {
  return fnmatch(glob.c_str(), std::string(text).c_str(), 0) == 0;
}

// FNV-1a, then SplitMix64's finalizer so that similar names spread out.
uint64_t StableHash(absl::string_view text, uint64_t salt) {
  uint64_t hash = 0xcbf29ce484222325 ^ (salt * 0x9e3779b97f4a7c15);
  for (unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
  hash = (hash ^ (hash >> 30)) * 0xbf58476d1ce4e5b9;
  hash = (hash ^ (hash >> 27)) * 0x94d049bb133111eb;
  return hash ^ (hash >> 31);
}

absl::string_view WithoutByteOrderMark(absl::string_view text) {
  return absl::StripPrefix(text, "\xEF\xBB\xBF");
}

std::string ShellQuote(absl::string_view word) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("_-./+:,@", c);
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) {
    return std::string(word);
  }
  return absl::StrCat("'", absl::StrReplaceAll(word, {{"'", "'\\''"}}), "'");
}

std::string OneLine(absl::string_view text, size_t max_bytes) {
  size_t end = std::min(text.size(), max_bytes);
  while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
  std::string line(text.substr(0, end));
  std::replace_if(line.begin(), line.end(), absl::ascii_iscntrl, ' ');
  absl::RemoveExtraAsciiWhitespace(&line);
  if (end < text.size()) line += "...";
  return line;
}

std::string WithCommas(int64_t number) {
  std::string digits = absl::StrCat(number);
  for (int at = static_cast<int>(digits.size()) - 3; at > (number < 0);
       at -= 3) {
    digits.insert(at, 1, ',');
  }
  return digits;
}

std::string EndOf(absl::string_view log) {
  constexpr size_t kBytes = 600;
  return OneLine(log.substr(log.size() - std::min(log.size(), kBytes)), kBytes);
}

std::string Nearest(absl::string_view word,
                    const std::vector<std::string>& choices) {
  // By shared pairs of letters, which also finds words in another order.
  const auto pairs_of = [](absl::string_view text) {
    const std::string padded = absl::StrCat(
        "-", absl::StrReplaceAll(absl::AsciiStrToLower(text), {{"_", "-"}}),
        "-");
    std::set<std::string> pairs;
    for (size_t i = 1; i < padded.size(); ++i)
      pairs.insert(padded.substr(i - 1, 2));
    return pairs;
  };
  const std::set<std::string> wanted = pairs_of(word);
  return *std::ranges::max_element(choices, {}, [&](const std::string& choice) {
    const std::set<std::string> offered = pairs_of(choice);
    const double shared = std::ranges::count_if(
        offered, [&](auto& pair) { return wanted.contains(pair); });
    return shared / (wanted.size() + offered.size());
  });
}

std::string Counted(int64_t count, absl::string_view noun) {
  return absl::StrCat(WithCommas(count), " ", noun, count == 1 ? "" : "s");
}

}  // namespace hlofuzz
