// The call graph, by walking the calls.

#ifndef HLOFUZZ_REFERENCE_CALLS_H_
#define HLOFUZZ_REFERENCE_CALLS_H_

#include "hlo/call_graph.h"

namespace hlofuzz::reference {

// Of the computations on these threads, with the pairs of `chosen`. The visits
// are sorted by id.
CallGraphFacts WalkCalls(const Module& module, const Threads& threads,
                         const std::vector<ComputationId>& chosen);

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_CALLS_H_
