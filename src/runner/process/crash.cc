#include "runner/process/crash.h"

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

Failure DescribeCrash(const std::string& how, Frames frames,
                      absl::string_view log) {
  return DescribeCrashIn(how, log, [&] { return CrashingFunction(frames); });
}

}  // namespace hlofuzz
