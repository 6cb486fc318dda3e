// Names a crash by where it happened.

#ifndef HLOFUZZ_RUNNER_PROCESS_CRASH_H_
#define HLOFUZZ_RUNNER_PROCESS_CRASH_H_

#include <string>

#include "absl/types/span.h"
#include "base/subprocess.h"
#include "properties/deaths.h"
#include "properties/property.h"

namespace hlofuzz {

using Frames = absl::Span<void* const>;

// Addresses within the calls on the stack, innermost first, starting at the one
// that a signal interrupted, or else at the caller. Safe in a signal handler
// once it has been called outside one.
Frames CollectFrames(absl::Span<void*> room);

// Without parameters, or an empty text. A fork has the same addresses.
const std::string& FunctionAt(void* address);

// `log` is what the subject printed, with the message of any failed check.
Failure DescribeCrash(const std::string& how, Frames frames,
                      absl::string_view log);

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_PROCESS_CRASH_H_
