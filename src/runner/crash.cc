#include "runner/crash.h"

#include <unwind.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "absl/debugging/symbolize.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "triage/diagnosis.h"

namespace hlofuzz {
namespace {

struct Walk {
  absl::Span<void*> room;
  size_t count = 0;
  bool was_interrupted = false;
};

_Unwind_Reason_Code Visit(_Unwind_Context* context, void* argument) {
  Walk& walk = *static_cast<Walk*>(argument);
  int interrupted = 0;
  const uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
  if (interrupted) walk = {walk.room, 0, true};
  // A return address may already be in the next function.
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  walk.room[walk.count++] = reinterpret_cast<void*>(address - !interrupted);
  return walk.count < walk.room.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// The innermost function of a subject, and not of a library that it uses.
std::string CrashingFunction(Frames frames) {
  for (void* frame : frames) {
    const std::string& name = FunctionAt(frame);
    for (const char* prefix : {"xla::", "tensorflow::", "hlofuzz::"}) {
      if (absl::StartsWith(name, prefix)) return name;
    }
  }
  return "";
}

// TensorFlow writes "TIME: F dir/file.cc:12] message", and abseil starts the
// line with the F.
bool IsFatalMessage(absl::string_view line) {
  return absl::StrContains(line, "] ") &&
         (absl::StartsWith(line, "F0") || absl::StartsWith(line, "F1") ||
          absl::StrContains(line.substr(0, line.find(']')), ": F "));
}

// For "file.cc:12] message": the file, and the first word that isn't a value.
std::string SiteOfMessage(absl::string_view line) {
  const absl::string_view file = line.substr(0, line.find(':'));
  line.remove_prefix(line.find("] ") + 2);
  const bool names_call = absl::ConsumePrefix(&line, "Non-OK-status: ");
  for (absl::string_view word : absl::StrSplit(line, ' ', absl::SkipEmpty())) {
    if (names_call || (std::ranges::all_of(word, absl::ascii_isalpha) &&
                       absl::ascii_islower(word.back()))) {
      return absl::StrCat(file, " ", word);
    }
  }
  return std::string(file);
}

}  // namespace

Frames CollectFrames(absl::Span<void*> room) {
  Walk walk = {room};
  _Unwind_Backtrace(Visit, &walk);
  return room.first(walk.count).subspan(walk.was_interrupted ? 0 : 1);
}

const std::string& FunctionAt(void* address) {
  // Each look-up reads the library's million symbols.
  static auto* const kNames = new std::map<void*, std::string>;
  const auto [entry, is_new] = kNames->try_emplace(address);
  if (char symbol[1024];
      is_new && absl::Symbolize(address, symbol, sizeof symbol)) {
    const std::string name =
        absl::StrReplaceAll(symbol, {{"(anonymous namespace)::", ""}});
    entry->second = name.substr(0, name.find('('));
  }
  return entry->second;
}

std::string NameOfSignal(int signal) {
  return absl::StrCat("SIG", sigabbrev_np(signal));
}

Failure DescribeCrash(const std::string& how, Frames frames,
                      absl::string_view log) {
  Failure failure(kCrash, "an answer", how);
  for (absl::string_view line : absl::StrSplit(log, '\n')) {
    if (how != "SIGABRT" || !IsFatalMessage(line)) continue;
    line.remove_prefix(line.find_last_of("/ ", line.find(']')) + 1);
    failure.actual = absl::StrCat(how, " at ", OneLine(line));
    // A check of a status has its message on the next line.
    absl::string_view rest = log.substr(line.data() + line.size() - log.data());
    if (absl::ConsumePrefix(&rest, "\nStatus: "))
      absl::StrAppend(&failure.actual, ": ",
                      OneLine(rest.substr(0, rest.find('\n'))));
    failure.site = SiteOfCheck(line);
    if (failure.site.empty()) failure.site = SiteOfMessage(line);
    return failure;
  }
  const std::string function = CrashingFunction(frames);
  const std::string place = function.empty() ? "" : " in " + function;
  // UBSan traps in XLA's files with an illegal instruction. And whether a stray
  // address is mapped, or watched by ASan, is chance.
  failure.actual = (how == "SIGILL" ? kUndefinedBehaviour : how) + place;
  failure.site = IsOneOf(how, {"SIGSEGV", "SIGBUS"}) ? kBadAccess + place
                 : how == "SIGFPE" ? kUndefinedBehaviour + place
                                   : failure.actual;
  return failure;
}

Failure DescribeOutOfMemory() {
  return {kOutOfMemory, "an answer",
          std::string("an allocation past the memory limit")};
}

}  // namespace hlofuzz
