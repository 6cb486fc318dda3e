#include "native/schedule.h"

#include "base/status.h"
#include "subject/native/graphs.h"

namespace hlofuzz {

namespace {

class NativeSchedule : public ScheduleUnderTest {
 public:
  NativeSchedule(const Module& module, Threads threads)
      : module_(module), threads_(std::move(threads)), native_(module) {}

  void SetSequence(ComputationId computation, IdSpan sequence) override {
    native_.SetSequence(computation, {sequence.begin(), sequence.end()});
  }
  void RemoveSequence(ComputationId computation) override {
    native_.RemoveSequence(computation);
  }
  Sequences Read() override { return native_.sequences(); }
  absl::Status Verify() override { return native_.Verify(); }
  absl::Status Update() override {
    return threads_.empty() ? native_.Update()
                            : native_.UpdateThreads(threads_);
  }
  std::optional<absl::Status> Save() override {
    return native_.ToProto().status();
  }
  absl::StatusOr<Sequences> RoundTrip() override {
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string proto, native_.ToProto());
    return Load(proto);
  }
  absl::StatusOr<Sequences> LoadProtoOf(const Sequences& sequences) override {
    return Load(native::ScheduleProtoOf(sequences));
  }

 private:
  absl::StatusOr<Sequences> Load(absl::string_view proto) {
    HLOFUZZ_ASSIGN_OR_RETURN(const native::Schedule loaded,
                             native::Schedule::CreateFromProto(module_, proto));
    return loaded.sequences();
  }

  const Module& module_;
  Threads threads_;
  native::Schedule native_;
};

}  // namespace

std::unique_ptr<ScheduleUnderTest> NativeGraph::NewSchedule() {
  return std::make_unique<NativeSchedule>(module(), threads_);
}

}  // namespace hlofuzz
