#ifndef HLOFUZZ_NATIVE_SCHEDULE_H_
#define HLOFUZZ_NATIVE_SCHEDULE_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/module.h"

namespace hlofuzz::native {

// A sequence for each non-fusion computation. The module must be well formed
// and outlive the schedule; the sequences may hold anything.
class Schedule {
 public:
  explicit Schedule(const Module& module, Sequences sequences = {})
      : module_(&module), sequences_(std::move(sequences)) {}

  const Sequences& sequences() const { return sequences_; }
  void SetSequence(ComputationId computation, std::vector<InstructionId> ids) {
    sequences_[computation] = std::move(ids);
  }
  void RemoveSequence(ComputationId computation) {
    sequences_.erase(computation);
  }

  // Succeeds if exactly the non-fusion computations have a sequence, and each
  // lists its instructions once, predecessors first.
  absl::Status Verify() const;

  // Catches up with added and removed instructions and computations. Survivors
  // keep their order, and new instructions come as early as they can. If no
  // such schedule is valid, returns an error and changes nothing.
  absl::Status Update();
  // The same for some threads. The others' sequences stay, valid or not.
  absl::Status UpdateThreads(const Threads& threads);

  // A binary HloScheduleProto. Both refuse what Verify would.
  absl::StatusOr<std::string> ToProto() const;
  static absl::StatusOr<Schedule> CreateFromProto(const Module& module,
                                                  absl::string_view proto);

 private:
  const Module* module_;
  Sequences sequences_;
};

// Encodes sequences as they are, valid or not.
std::string ScheduleProtoOf(const Sequences& sequences);

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_SCHEDULE_H_
