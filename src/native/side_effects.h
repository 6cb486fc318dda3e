// Side-effect tokens and host transfers in a TensorFlow graph.

#ifndef HLOFUZZ_NATIVE_SIDE_EFFECTS_H_
#define HLOFUZZ_NATIVE_SIDE_EFFECTS_H_

#include <map>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/node_graph.h"

namespace hlofuzz::native {

bool HasSideEffectingNodes(const nodes::Graph& graph);

// The side-effecting nodes with no other downstream. The graph has no cycle.
std::set<std::string> CalculateTokenInputsForOutputToken(
    const nodes::Graph& graph);

// InvalidArgument if the node has no host transfer or lacks one of its
// functions, and Internal if it has no place for an ordinal. An error leaves
// the node as it was.
absl::Status SetDeviceOrdinalAttributeForNode(nodes::Node& node,
                                              int device_ordinal);

// Reads entries of the form "cluster:core".
absl::StatusOr<std::map<std::string, int>> ParseHostComputeCoreList(
    absl::Span<const std::string> entries);

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_SIDE_EFFECTS_H_
