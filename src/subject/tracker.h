#ifndef HLOFUZZ_SUBJECT_TRACKER_H_
#define HLOFUZZ_SUBJECT_TRACKER_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "hlo/module.h"
#include "hlo/session.pb.h"

namespace hlofuzz {

// native/computation_tracker.h says what each call does.
class TrackerUnderTest {
 public:
  virtual ~TrackerUnderTest() = default;

  virtual int64_t NewComputation(const std::string& name) = 0;
  virtual absl::StatusOr<session::Computation> Resolve(int64_t handle) = 0;
  virtual absl::StatusOr<int64_t> Append(
      int64_t handle, const session::Operation& operation) = 0;
  virtual absl::StatusOr<session::SessionModule> Snapshot(int64_t handle) = 0;
  virtual absl::StatusOr<int64_t> Load(
      const session::SessionModule& snapshot) = 0;
  virtual absl::StatusOr<Module> Build(const session::Pin& pin,
                                       bool include_unused_parameters) = 0;
};

class Trackers {
 public:
  virtual ~Trackers() = default;
  virtual std::unique_ptr<TrackerUnderTest> New() const = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_TRACKER_H_
