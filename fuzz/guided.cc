// What hlofuzz-guided has in place of the sanitizers and their coverage: its
// subject runs in another process, and gives signals.

#include <algorithm>
#include <cstdlib>

#include "base/text.h"
#include "fuzz/engine.h"
#include "fuzz/sanitizers.h"
#include "fuzz/subjects.h"
#include "fuzz/trap.h"
#include "subject/jaxlib.h"

namespace hlofuzz {
namespace {

// libFuzzer clears this section before an input, and reads it afterwards.
__attribute__((used, section("__libfuzzer_extra_counters"),
               aligned(64))) uint8_t signal_counters[1 << 18];

void NoteSignal(absl::string_view signal) {
  signal_counters[StableHash(signal) % std::size(signal_counters)] = 1;
}

}  // namespace

std::vector<const Subject*> FuzzedSubjects() {
  JaxlibOptions options = {.on_signal = NoteSignal};
  if (const char* python = std::getenv(kPythonVariable))
    options.python = python;
  if (const char* device = std::getenv(kDeviceVariable))
    options.device = device;
  static const auto& subject =
      *new std::shared_ptr(ValueOrExit(NewJaxlibSubject(options)));
  return {subject.get()};
}

void ForgetCoverage() { std::ranges::fill(signal_counters, 0); }

// A crash or a leak is the driver's, and so there is none to catch here.
Outcome RunTrapped(const Target& target, const Case& test_case) {
  return RunProperty(target, test_case);
}
void InstallTrap() {}
void ShowOutput() {}
int64_t AbandonedBytes() { return 0; }
int64_t AllocatedBytes() { return 0; }
void AbortIfItLeaks(const Target&, const Case&) {}

}  // namespace hlofuzz
