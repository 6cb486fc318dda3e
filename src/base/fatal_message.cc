#include "base/fatal_message.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"

namespace hlofuzz {

namespace {

// The line from the name of its file on, which starts before `end`.
absl::string_view FromFileOn(absl::string_view line, size_t end) {
  return line.substr(line.find_last_of("/ (", line.rfind(':', end)) + 1);
}

// The two forms are "RET_CHECK failure (dir/file.cc:12) condition names" and
// "F dir/file.cc:12] Check failed: condition names". Nothing marks where the
// condition ends.
std::optional<FatalMessage> ReadCheck(absl::string_view line) {
  absl::string_view marker = "] Check failed: ";
  size_t end = line.find(marker);
  if (const size_t start = line.find("RET_CHECK failure (");
      end == absl::string_view::npos && start != absl::string_view::npos) {
    marker = ") ";
    end = line.find(marker, start);
  }
  if (end == absl::string_view::npos) return std::nullopt;
  const absl::string_view text = FromFileOn(line, end);
  const absl::string_view condition = line.substr(end + marker.size());
  // The text keeps its form, so that an error which quotes it has this site
  // too.
  return FatalMessage{
      OneLine(marker == ") " ? line.substr(line.find("RET_CHECK")) : text),
      absl::StrCat(text.substr(0, text.find(':')), " ",
                   condition.substr(0, condition.find(' ')))};
}

// TensorFlow writes "TIME: F dir/file.cc:12] message", and abseil starts the
// line with the F.
std::optional<FatalMessage> ReadFatalLine(absl::string_view line) {
  const size_t end = line.find("] ");
  if (end == absl::string_view::npos ||
      !(absl::StartsWith(line, "F0") || absl::StartsWith(line, "F1") ||
        absl::StrContains(line.substr(0, end), ": F "))) {
    return std::nullopt;
  }
  if (std::optional<FatalMessage> check = ReadCheck(line)) {
    // Later releases say "CALL is OK (CODE: message)", for any error of a call.
    if (const size_t status = line.find(" is OK (");
        status != absl::string_view::npos) {
      const absl::string_view error = line.substr(status);
      absl::StrAppend(&check->site, " ",
                      GistOfError(error.substr(error.find(": ") + 2)));
      absl::StripTrailingAsciiWhitespace(&check->site);
    }
    return check;
  }
  const absl::string_view text = FromFileOn(line, end);
  FatalMessage message = {OneLine(text),
                          std::string(text.substr(0, text.find(':')))};
  line.remove_prefix(end + 2);
  const bool names_call = absl::ConsumePrefix(&line, "Non-OK-status: ");
  for (absl::string_view word : absl::StrSplit(line, ' ', absl::SkipEmpty())) {
    if (names_call || (std::ranges::all_of(word, absl::ascii_isalpha) &&
                       absl::ascii_islower(word.back()))) {
      absl::StrAppend(&message.site, " ", word);
      break;
    }
  }
  return message;
}

}  // namespace

std::optional<FatalMessage> FindFatalMessage(absl::string_view log) {
  for (absl::string_view line : absl::StrSplit(log, '\n')) {
    std::optional<FatalMessage> message = ReadFatalLine(line);
    if (!message) continue;
    // A check of a status has its message on the next line.
    absl::string_view rest = log.substr(line.data() + line.size() - log.data());
    if (absl::ConsumePrefix(&rest, "\nStatus: "))
      absl::StrAppend(&message->text, ": ",
                      OneLine(rest.substr(0, rest.find('\n'))));
    return message;
  }
  return std::nullopt;
}

std::optional<FatalMessage> FindCheck(absl::string_view text) {
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    if (std::optional<FatalMessage> check = ReadCheck(line)) return check;
  }
  return std::nullopt;
}

std::string SiteOfCheck(absl::string_view message) {
  return FindCheck(message).value_or(FatalMessage()).site;
}

std::string GistOfError(absl::string_view message) {
  constexpr size_t kWords = 4;
  if (std::string check = SiteOfCheck(message); !check.empty()) return check;
  if (absl::StartsWith(message, "during context"))
    message.remove_prefix(message.find("]: ") + 3);
  std::vector<absl::string_view> words;
  for (absl::string_view word : absl::StrSplit(message, ' ')) {
    if (words.size() == kWords ||
        !std::ranges::all_of(word, absl::ascii_isalpha))
      break;
    // Reduced modules have names of one letter.
    if (word.size() > 1) words.push_back(word);
  }
  return absl::StrJoin(words, " ");
}

}  // namespace hlofuzz
