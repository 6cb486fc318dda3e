// What a case may use. Timers and limits belong to a whole process, so these do
// too.

#ifndef HLOFUZZ_BASE_LIMITS_H_
#define HLOFUZZ_BASE_LIMITS_H_

#include <sys/resource.h>

#include <cstdint>

#include "absl/time/time.h"

namespace hlofuzz {

// For a small case. Both grow with the number of instructions.
struct Limits {
  absl::Duration time = absl::Seconds(2);
  int64_t memory_bytes = int64_t{2} << 30;
};

// Time is measured on the processor, so that a busy machine raises no alarm. A
// subject that sleeps or deadlocks meets this much longer limit on the wall.
inline constexpr int kWallClockFactor = 5;

// From now on, the process ends by a signal once the time is up, and can
// allocate so much beyond what it had at the first call.
void ImposeLimits(Limits limits);
// Stops the timers. Gives the time that was left, which is zero if none ran,
// and the limit on memory.
Limits PauseLimits();

// What a driver may use while this process imposes no limits on itself.
Limits& DefaultDriverLimits();

// The imposed limit on memory, or zero.
int64_t AllowedBytes();

// Stops the timers for as long as it lives, for work that isn't the subject's.
class Untimed {
 public:
  Untimed() = default;
  Untimed(const Untimed&) = delete;
  Untimed& operator=(const Untimed&) = delete;
  ~Untimed() {
    if (left_.time > absl::ZeroDuration()) ImposeLimits(left_);
  }

 private:
  Limits left_ = PauseLimits();
};

// In a fork: takes back the limit on memory that its parent imposed on itself.
void ReleaseLimits();

// As far as the hard limit allows.
void SetSoftLimit(int resource, rlim_t value);

}  // namespace hlofuzz

#endif  // HLOFUZZ_BASE_LIMITS_H_
