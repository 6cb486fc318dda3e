#ifndef HLOFUZZ_SUBJECT_SCHEDULE_H_
#define HLOFUZZ_SUBJECT_SCHEDULE_H_

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/module.h"

namespace hlofuzz {

class ScheduleUnderTest {
 public:
  virtual ~ScheduleUnderTest() = default;
  virtual void SetSequence(ComputationId computation, IdSpan sequence) = 0;
  virtual void RemoveSequence(ComputationId computation) = 0;
  virtual Sequences Read() = 0;
  virtual absl::Status Verify() = 0;
  virtual absl::Status Update() = 0;
  // ToProto, then CreateFromProto.
  virtual absl::StatusOr<Sequences> RoundTrip() = 0;
  // CreateFromProto on a proto of these sequences, whatever they hold.
  virtual absl::StatusOr<Sequences> LoadProtoOf(const Sequences& sequences) = 0;
  // ToProto alone, if the subject can say.
  virtual std::optional<absl::Status> Save() { return std::nullopt; }
  // Whether it means to load a proto that has a sequence for a computation
  // that is gone.
  virtual bool SkipsRemovedComputations() const { return false; }
  // The instructions that the schedule's text names, in order, if it has one.
  virtual std::optional<std::vector<InstructionId>> Printed() {
    return std::nullopt;
  }
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_SCHEDULE_H_
