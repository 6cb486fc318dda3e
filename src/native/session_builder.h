#ifndef HLOFUZZ_NATIVE_SESSION_BUILDER_H_
#define HLOFUZZ_NATIVE_SESSION_BUILDER_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "hlo/module.h"
#include "hlo/session.pb.h"

namespace hlofuzz::native {

using FindLog = absl::FunctionRef<const session::Computation&(int64_t handle)>;

// ComputationTracker::BuildHloModule, on logs that a tracker has checked. No
// handle shows in the result. Fails only past kMaxInstructions.
absl::StatusOr<Module> BuildFromLogs(FindLog find, int64_t handle,
                                     int64_t version,
                                     bool include_unused_parameters);

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_SESSION_BUILDER_H_
