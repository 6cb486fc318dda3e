#ifndef HLOFUZZ_HLO_NODE_GRAPH_H_
#define HLOFUZZ_HLO_NODE_GRAPH_H_

#include "hlo/node_graph.pb.h"

namespace hlofuzz::nodes {

// A node has side effects if this list isn't empty.
inline constexpr char kTokenInputs[] = "_xla_token_input_nodes";
// In that list, the token that enters the graph.
inline constexpr char kTokenArgument[] = "_xla_token_arg_node";
inline constexpr char kHasHostTransfer[] = "_xla_has_host_transfer";
inline constexpr char kDeviceOrdinal[] = "device_ordinal";

}  // namespace hlofuzz::nodes

#endif  // HLOFUZZ_HLO_NODE_GRAPH_H_
