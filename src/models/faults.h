// From a suspicion to a small program on which the subject is surely wrong.

#ifndef HLOFUZZ_MODELS_FAULTS_H_
#define HLOFUZZ_MODELS_FAULTS_H_

#include "models/comparison.h"

namespace hlofuzz::models {

// Probe gives this failure.
struct Fault {
  Invocation invocation;
  Failure failure;
};

std::optional<Fault> FaultOf(Runner& runner, Invocation invocation);

// For targets that seem wrong within the whole program. It tries their piece
// alone, and then with more and more of what comes before.
std::optional<Fault> Confirm(Runner& runner, const Invocation& whole,
                             IdSpan targets, IdSet cuts, const Values& values);

// Cuts off the end and the start for as long as the failure stays. The values
// at which it cuts become arguments.
Fault Narrow(Runner& runner, Fault fault);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_FAULTS_H_
