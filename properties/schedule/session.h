#ifndef HLOFUZZ_PROPERTIES_SCHEDULE_SESSION_H_
#define HLOFUZZ_PROPERTIES_SCHEDULE_SESSION_H_

#include "properties/session.h"

namespace hlofuzz {

// A Session with a schedule on both sides that starts as the module's lists.
class ScheduleSession : public Session {
 public:
  using Session::Session;

  absl::Status Load(const Subject& subject);
  // Gives the subject a new schedule with the same sequences.
  void Reschedule();
  // Takes edits, and steps that set or remove a sequence.
  absl::Status Apply(const Step& step);

  ScheduleUnderTest& schedule() { return *schedule_; }
  Sequences& sequences() { return sequences_; }

 private:
  std::unique_ptr<ScheduleUnderTest> schedule_;
  Sequences sequences_;
};

// The rules on accepting a schedule, for `operation` having given `status`.
// Returns kPassed where either answer is right.
Verdict CheckAcceptance(const Module& module, const Sequences& sequences,
                        absl::string_view operation,
                        const absl::Status& status);

// "e: p, n; f: q", shortened if long.
std::string DescribeSchedule(const Module& module, const Sequences& sequences);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_SCHEDULE_SESSION_H_
