#include "subject/tracker.h"

#include "native/computation_tracker.h"
#include "subject/parts.h"

namespace hlofuzz {

namespace {

class Tracker : public TrackerUnderTest {
  int64_t NewComputation(const std::string& name) override {
    return tracker_.NewComputation(name);
  }
  absl::StatusOr<session::Computation> Resolve(int64_t handle) override {
    return tracker_.Resolve(handle);
  }
  absl::StatusOr<int64_t> Append(int64_t handle,
                                 const session::Operation& operation) override {
    return tracker_.Append(handle, operation);
  }
  absl::StatusOr<session::SessionModule> Snapshot(int64_t handle) override {
    return tracker_.SnapshotComputation(handle);
  }
  absl::StatusOr<int64_t> Load(
      const session::SessionModule& snapshot) override {
    return tracker_.LoadSessionModule(snapshot);
  }
  absl::StatusOr<Module> Build(const session::Pin& pin,
                               bool include_unused_parameters) override {
    return tracker_.BuildHloModule(pin.handle(), pin.version(),
                                   include_unused_parameters);
  }

  native::ComputationTracker tracker_;
};

class TrackerFactory : public Trackers {
  std::unique_ptr<TrackerUnderTest> New() const override {
    return std::make_unique<Tracker>();
  }
};

}  // namespace

const Trackers& NativeTrackers() {
  static const TrackerFactory kPart;
  return kPart;
}

}  // namespace hlofuzz
