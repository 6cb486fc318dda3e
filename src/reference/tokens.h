#ifndef HLOFUZZ_REFERENCE_TOKENS_H_
#define HLOFUZZ_REFERENCE_TOKENS_H_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/node_graph.h"

namespace hlofuzz::reference {

std::set<std::string> SideEffectingNodes(const nodes::Graph& graph);
// Those of them from which no path leads to another.
std::set<std::string> LastSideEffectingNodes(const nodes::Graph& graph);

// The attributes that hold the functions of a node of this type.
std::vector<std::string> FunctionAttributesOf(const std::string& type);
// The node with its ordinal set, or an error with the right code.
absl::StatusOr<nodes::Node> WithDeviceOrdinal(nodes::Node node, int ordinal);

struct CoreList {
  std::optional<std::map<std::string, int>> cores;  // Nothing if invalid.
  // A core has blanks around it or a plus sign, and so may be refused too.
  bool is_doubtful = false;
};
CoreList ReadCoreList(const std::vector<std::string>& entries);

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_TOKENS_H_
