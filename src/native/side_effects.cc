#include "native/side_effects.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/status.h"
#include "base/text.h"

namespace hlofuzz::native {
namespace {

bool HasSideEffects(const nodes::Node& node) {
  const auto found = node.attributes().find(nodes::kTokenInputs);
  return found != node.attributes().end() &&
         !found->second.list().names().empty();
}

std::vector<const char*> FunctionKeysOf(absl::string_view type) {
  if (IsOneOf(type, {"If", "StatelessIf"})) {
    return {"then_branch", "else_branch"};
  }
  if (IsOneOf(type, {"While", "StatelessWhile"})) return {"cond", "body"};
  return {};
}

}  // namespace

bool HasSideEffectingNodes(const nodes::Graph& graph) {
  return std::ranges::any_of(graph.nodes(), HasSideEffects);
}

// One sweep up from all the effects at once crosses off what feeds any of them.
std::set<std::string> CalculateTokenInputsForOutputToken(
    const nodes::Graph& graph) {
  absl::flat_hash_map<absl::string_view, const nodes::Node*> unreached;
  std::vector<const nodes::Node*> pending;
  for (const nodes::Node& node : graph.nodes()) {
    unreached[node.name()] = &node;
    if (HasSideEffects(node)) pending.push_back(&node);
  }
  while (!pending.empty()) {
    const nodes::Node& node = *pending.back();
    pending.pop_back();
    for (const std::string& input : node.inputs()) {
      const auto entry = unreached.extract(input);
      if (entry) pending.push_back(entry.mapped());
    }
  }
  std::set<std::string> names;
  for (const auto& [name, node] : unreached) {
    if (HasSideEffects(*node)) names.emplace(name);
  }
  return names;
}

absl::Status SetDeviceOrdinalAttributeForNode(nodes::Node& node,
                                              int device_ordinal) {
  auto& attributes = *node.mutable_attributes();
  const auto lacks = [&](const char* key) {
    return Invalid("node ", node.name(), " has no attribute ", key);
  };
  if (attributes.count(nodes::kHasHostTransfer) == 0) {
    return lacks(nodes::kHasHostTransfer);
  }
  const std::vector<const char*> functions = FunctionKeysOf(node.type());
  for (const char* key : functions) {
    if (attributes.count(key) == 0 || !attributes[key].has_function()) {
      return lacks(key);
    }
  }
  for (const char* key : functions) {
    auto& inner = *attributes[key].mutable_function()->mutable_attributes();
    inner[nodes::kDeviceOrdinal] = device_ordinal;
  }
  if (attributes.count(nodes::kDeviceOrdinal) > 0 ||
      IsOneOf(node.type(), {"_XlaRecvAtHost", "_XlaSendFromHost"})) {
    attributes[nodes::kDeviceOrdinal].set_number(device_ordinal);
  } else if (functions.empty()) {
    return absl::InternalError(absl::StrCat("node ", node.name(), " of type ",
                                            node.type(),
                                            " takes no device ordinal"));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::map<std::string, int>> ParseHostComputeCoreList(
    absl::Span<const std::string> entries) {
  std::map<std::string, int> cores;
  for (const std::string& entry : entries) {
    const auto refusal = [&](const char* cause) {
      return Invalid("entry '", OneLine(entry, 80), "' ", cause);
    };
    const size_t colon = entry.find(':');
    if (colon == std::string::npos) return refusal("is not cluster:core");
    const char* end = entry.data() + entry.size();
    int32_t core = 0;
    const auto parsed = std::from_chars(entry.data() + colon + 1, end, core);
    if (parsed.ec != std::errc() || parsed.ptr != end) {
      return refusal("has no 32-bit integer after its first colon");
    }
    if (!cores.emplace(entry.substr(0, colon), core).second) {
      return refusal("repeats a cluster");
    }
  }
  return cores;
}

}  // namespace hlofuzz::native
