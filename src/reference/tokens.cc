#include "reference/tokens.h"

#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "reference/reachability.h"

namespace hlofuzz::reference {
namespace {

std::optional<int> ReadInt32(absl::string_view text) {
  const bool negative = absl::ConsumePrefix(&text, "-");
  int64_t value = 0;
  for (char digit : text) {
    if (!absl::ascii_isdigit(digit)) return std::nullopt;
    value = value * 10 + (digit - '0');
    if (value > int64_t{INT32_MAX} + negative) return std::nullopt;
  }
  if (text.empty()) return std::nullopt;
  return negative ? -value : value;
}

}  // namespace

std::set<std::string> SideEffectingNodes(const nodes::Graph& graph) {
  std::set<std::string> names;
  for (const nodes::Node& node : graph.nodes()) {
    for (const auto& [key, value] : node.attributes()) {
      if (key == nodes::kTokenInputs && value.list().names_size() > 0) {
        names.insert(node.name());
      }
    }
  }
  return names;
}

std::set<std::string> LastSideEffectingNodes(const nodes::Graph& graph) {
  std::map<std::string, int> numbers;
  Graph edges;
  for (const nodes::Node& node : graph.nodes()) {
    numbers.emplace(node.name(), numbers.size());
    for (const std::string& input : node.inputs()) {
      edges.AddEdge(numbers.at(input), numbers.at(node.name()));
    }
  }
  const std::set<std::string> effects = SideEffectingNodes(graph);
  std::set<std::string> last = effects;
  for (const std::string& effect : effects) {
    for (int ancestor : edges.Ancestors(numbers.at(effect))) {
      const std::string& name = graph.nodes(ancestor).name();
      if (name != effect) last.erase(name);
    }
  }
  return last;
}

std::vector<std::string> FunctionAttributesOf(const std::string& type) {
  if (absl::EndsWith(type, "If")) return {"then_branch", "else_branch"};
  if (absl::EndsWith(type, "While")) return {"cond", "body"};
  return {};
}

absl::StatusOr<nodes::Node> WithDeviceOrdinal(nodes::Node node, int ordinal) {
  auto& attributes = *node.mutable_attributes();
  if (!attributes.contains(nodes::kHasHostTransfer)) {
    return absl::InvalidArgumentError("it has no host transfer");
  }
  if (node.type() == "_XlaRecvAtHost" || node.type() == "_XlaSendFromHost" ||
      attributes.contains(nodes::kDeviceOrdinal)) {
    attributes[nodes::kDeviceOrdinal].set_number(ordinal);
    return node;
  }
  const std::vector<std::string> functions = FunctionAttributesOf(node.type());
  if (functions.empty()) return absl::InternalError("it takes no ordinal");
  for (const std::string& key : functions) {
    auto& inner = *attributes[key].mutable_function()->mutable_attributes();
    inner[nodes::kDeviceOrdinal] = ordinal;
  }
  return node;
}

CoreList ReadCoreList(const std::vector<std::string>& entries) {
  std::map<std::string, int> cores;
  bool is_doubtful = false;
  for (const std::string& entry : entries) {
    const std::vector<std::string> parts = absl::StrSplit(entry, ':');
    if (parts.size() != 2 || cores.contains(parts[0])) return {};
    absl::string_view number = absl::StripAsciiWhitespace(parts[1]);
    if (!absl::StartsWith(number, "+-")) absl::ConsumePrefix(&number, "+");
    const std::optional<int> core = ReadInt32(number);
    if (!core) return {};
    is_doubtful |= number != parts[1];
    cores[parts[0]] = *core;
  }
  return {cores, is_doubtful};
}

}  // namespace hlofuzz::reference
