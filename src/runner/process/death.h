// How a worker's death becomes a failure.

#ifndef HLOFUZZ_RUNNER_PROCESS_DEATH_H_
#define HLOFUZZ_RUNNER_PROCESS_DEATH_H_

#include <string>

#include "properties/property.h"

namespace hlofuzz {

// In the worker: makes a fatal signal log its stack, and a failed allocation
// end the process in a way of its own.
void PrepareToDie();

// In the supervisor, from the wait status and the end of the log.
Failure DescribeDeath(int wait_status, const std::string& log);

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_PROCESS_DEATH_H_
