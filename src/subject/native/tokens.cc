#include "subject/tokens.h"

#include "native/side_effects.h"
#include "subject/parts.h"

namespace hlofuzz {

namespace {

class SideEffects : public Tokens {
  bool HasSideEffectingNodes(const nodes::Graph& graph) const override {
    return native::HasSideEffectingNodes(graph);
  }
  std::set<std::string> TokenInputsForOutputToken(
      const nodes::Graph& graph) const override {
    return native::CalculateTokenInputsForOutputToken(graph);
  }
  absl::Status SetDeviceOrdinal(nodes::Node& node,
                                int device_ordinal) const override {
    return native::SetDeviceOrdinalAttributeForNode(node, device_ordinal);
  }
  absl::StatusOr<std::map<std::string, int>> ParseCoreList(
      const std::vector<std::string>& entries) const override {
    return native::ParseHostComputeCoreList(entries);
  }
  bool returns_last_effects_only() const override { return true; }
};

}  // namespace

const Tokens& NativeTokens() {
  static const SideEffects kPart;
  return kPart;
}

}  // namespace hlofuzz
