// Computations under construction. Each is an append-only log of operations,
// and its version is the length of that log.

#ifndef HLOFUZZ_NATIVE_COMPUTATION_TRACKER_H_
#define HLOFUZZ_NATIVE_COMPUTATION_TRACKER_H_

#include <cstdint>
#include <deque>
#include <shared_mutex>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "hlo/module.h"
#include "hlo/session.pb.h"

namespace hlofuzz::native {

// Safe to share between threads. An unknown handle is NotFound, and a call that
// returns an error changes nothing.
class ComputationTracker {
 public:
  using Handle = int64_t;

  // Handles count from 1.
  Handle NewComputation(absl::string_view name);
  // A copy of the computation as it is now.
  absl::StatusOr<session::Computation> Resolve(Handle handle) const;

  // Pins each callee at its present version, whatever the operation says, and
  // returns the operation's position in the log. A callee must not be empty or
  // lead back to its caller, since no snapshot could then be loaded.
  absl::StatusOr<int64_t> Append(Handle handle, session::Operation operation);

  absl::StatusOr<session::SessionModule> SnapshotComputation(
      Handle entry) const;
  // Gives each computation a fresh handle, and returns the entry's.
  absl::StatusOr<Handle> LoadSessionModule(session::SessionModule snapshot);

  // The root of a version is its last operation. Only the entry loses unused
  // parameters: a callee's are those that its callers pass.
  absl::StatusOr<Module> BuildHloModule(
      Handle handle, int64_t version,
      bool include_unused_parameters = true) const;

 private:
  struct Entry {
    session::Computation computation;
    // Once for each operation that calls.
    std::vector<Handle> callees;
    std::vector<Handle> callers;
  };

  absl::Status CheckKnown(Handle handle) const;
  Entry& EntryOf(Handle handle) { return entries_[handle - 1]; }
  const Entry& EntryOf(Handle handle) const { return entries_[handle - 1]; }
  bool Reaches(Handle from, Handle to) const;
  void Link(Handle caller, const session::Operation& operation);

  mutable std::shared_mutex mutex_;
  std::deque<Entry> entries_;
};

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_COMPUTATION_TRACKER_H_
