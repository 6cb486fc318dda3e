#ifndef HLOFUZZ_SUBJECT_TOKENS_H_
#define HLOFUZZ_SUBJECT_TOKENS_H_

#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/node_graph.h"

namespace hlofuzz {

// The functions on side-effect tokens. A graph lists inputs before their users,
// and its nodes are of the types in generators/node_graphs.h.
class Tokens {
 public:
  virtual ~Tokens() = default;

  virtual bool HasSideEffectingNodes(const nodes::Graph& graph) const = 0;
  virtual std::set<std::string> TokenInputsForOutputToken(
      const nodes::Graph& graph) const = 0;
  virtual absl::Status SetDeviceOrdinal(nodes::Node& node,
                                        int device_ordinal) const = 0;
  virtual absl::StatusOr<std::map<std::string, int>> ParseCoreList(
      const std::vector<std::string>& entries) const = 0;

  // Whether it promises no token input that another one already follows.
  virtual bool returns_last_effects_only() const { return false; }
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_TOKENS_H_
