// The failures of a subject that gives no answer at all.

#ifndef HLOFUZZ_PROPERTIES_DEATHS_H_
#define HLOFUZZ_PROPERTIES_DEATHS_H_

#include "absl/functional/function_ref.h"
#include "properties/outcome.h"

namespace hlofuzz {

// Rules that hold under every property.
inline constexpr Rule kCrash = {"crash", "no case crashes the subject"};
inline constexpr Rule kHang = {"hang", "every case ends within its time limit"};
inline constexpr Rule kOutOfMemory = {
    "out-of-memory", "every case stays within its memory limit"};

// Only the sanitizers see this one.
inline constexpr Rule kLeak = {"leak", "a case frees what it allocated"};

// How the sanitizers end a process, beside signals such as "SIGABRT".
inline constexpr char kBadAccess[] = "bad-access";
inline constexpr char kUndefinedBehaviour[] = "undefined-behaviour";

bool IsDeath(const Failure& failure);
bool ExceedsLimit(const Failure& failure);

// `log` is what the subject printed. Only if that names no failed check is
// `function` asked where it was.
Failure DescribeCrashIn(const std::string& how, absl::string_view log,
                        absl::FunctionRef<std::string()> function);
Failure DescribeHang();
Failure DescribeOutOfMemory();

// Runs code that calls a subject, and makes a failure of its driver's death.
Outcome CatchDriverDeath(absl::FunctionRef<Outcome()> run);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_DEATHS_H_
