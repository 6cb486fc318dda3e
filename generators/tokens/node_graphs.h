// Arguments for the functions on side-effect tokens.

#ifndef HLOFUZZ_GENERATORS_TOKENS_NODE_GRAPHS_H_
#define HLOFUZZ_GENERATORS_TOKENS_NODE_GRAPHS_H_

#include "absl/status/status.h"
#include "generators/policy.h"
#include "hlo/node_graph.h"

namespace hlofuzz {

inline constexpr const char* kNodeTypes[] = {
    "NoOp",  "_XlaRecvAtHost", "_XlaSendFromHost", "If",
    "While", "StatelessIf",    "StatelessWhile",   "PartitionedCall"};

nodes::Graph GenerateNodeGraph(Sampler& sampler);
nodes::OrdinalRequest GenerateOrdinalRequest(Sampler& sampler);
nodes::CoreList GenerateCoreList(Sampler& sampler);

// Whether a graph is one that could have been generated, so that a subject can
// be given it.
absl::Status CheckNodeGraph(const nodes::Graph& graph);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_TOKENS_NODE_GRAPHS_H_
