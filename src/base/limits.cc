#include "base/limits.h"

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <utility>

namespace hlofuzz {

namespace {

// Until limits are imposed, these are zero.
int64_t allowed_bytes = 0;
int64_t inherited_bytes = 0;
rlimit inherited_limit = {};

// Zero stops them. Returns what was left on the processor.
absl::Duration SetTimers(absl::Duration time) {
  itimerval timer = {.it_value = absl::ToTimeval(time)}, before = {};
  setitimer(ITIMER_PROF, &timer, &before);
  timer.it_value = absl::ToTimeval(time * kWallClockFactor);
  setitimer(ITIMER_REAL, &timer, nullptr);
  return absl::DurationFromTimeval(before.it_value);
}

int64_t MappedBytes() {
  int64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

}  // namespace

void ImposeLimits(Limits limits) {
  if (allowed_bytes == 0) {
    inherited_bytes = MappedBytes();
    getrlimit(RLIMIT_AS, &inherited_limit);
  }
  // What an earlier case freed may still be mapped, so the limit never falls.
  if (limits.memory_bytes > allowed_bytes) {
    allowed_bytes = limits.memory_bytes;
    SetSoftLimit(RLIMIT_AS, inherited_bytes + allowed_bytes);
  }
  SetTimers(limits.time);
}

Limits PauseLimits() {
  // libFuzzer has a timer of its own.
  return {allowed_bytes == 0 ? absl::ZeroDuration()
                             : SetTimers(absl::ZeroDuration()),
          allowed_bytes};
}

Limits& DefaultDriverLimits() {
  static Limits limits;
  return limits;
}

int64_t AllowedBytes() { return allowed_bytes; }

void ReleaseLimits() {
  if (std::exchange(allowed_bytes, 0) > 0)
    setrlimit(RLIMIT_AS, &inherited_limit);
}

void SetSoftLimit(int resource, rlim_t value) {
  rlimit limit = {};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

}  // namespace hlofuzz
