#include "generators/tokens/node_graphs.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/status.h"
#include "base/text.h"
#include "generators/graphs/topology.h"
#include "generators/tokens/features.h"
#include "reference/tokens.h"

namespace hlofuzz {
namespace {

using namespace feature;

constexpr char kOtherAttribute[] = "other";

nodes::Node MakeNode(std::string name, Sampler& sampler) {
  nodes::Node node;
  node.set_name(std::move(name));
  node.set_type(sampler.Pick(kNodeTypes));
  auto& attributes = *node.mutable_attributes();
  for (const std::string& key : reference::FunctionAttributesOf(node.type())) {
    attributes[key].mutable_function()->set_name(key + "_function");
  }
  return node;
}

std::string DrawCore(Sampler& sampler) {
  static constexpr const char* kOddCores[] = {
      "",    "x",   "1x", "2147483648", "-2147483649", "4294967297",
      "1.0", "1:",  ":1", "0x1",        " 1",          "1 ",
      "+1",  "+-1", "-",  "1 2",        "1e1",         "99999999999999999999"};
  static constexpr const char* kLimits[] = {"-1", "010", "-0", "2147483647",
                                            "-2147483648"};
  if (sampler.Takes(kOddCoreEntry)) return sampler.Pick(kOddCores);
  return sampler.Chance(20) ? sampler.Pick(kLimits)
                            : absl::StrCat(sampler.Draw(9));
}

}  // namespace

nodes::Graph GenerateNodeGraph(Sampler& sampler) {
  sampler.SwitchOn("tokens");
  nodes::Graph graph;
  Topology topology(sampler);
  std::vector<InstructionId> earlier;
  std::string last_effect = nodes::kTokenArgument;
  const int size = sampler.Between(0, sampler.Chance(10) ? 80 : 10);
  for (int i = 0; i < size; ++i) {
    // A search that goes by name then meets the nodes in any order.
    const std::string name =
        absl::StrCat(std::string(1, 'a' + sampler.Draw(26)), i);
    nodes::Node& node = *graph.add_nodes() = MakeNode(name, sampler);
    if (i > 0 && !sampler.Chance(20)) {
      for (InstructionId input : topology.NextOperands(earlier)) {
        node.add_inputs(graph.nodes(input).name());
      }
    }
    earlier.push_back(i);
    auto& attributes = *node.mutable_attributes();
    if (sampler.Takes(kSideEffect)) {
      attributes[nodes::kTokenInputs].mutable_list()->add_names(
          sampler.Chance(50) ? last_effect : nodes::kTokenArgument);
      last_effect = name;
    } else if (sampler.Takes(kEmptyTokenList)) {
      attributes[nodes::kTokenInputs].mutable_list();
    }
  }
  return graph;
}

nodes::OrdinalRequest GenerateOrdinalRequest(Sampler& sampler) {
  sampler.SwitchOn("tokens");
  nodes::OrdinalRequest request;
  request.set_device_ordinal(
      sampler.Pick(std::array{1, 0, 7, -1, INT32_MAX, INT32_MIN}));
  nodes::Node& node = *request.mutable_node() = MakeNode("n", sampler);
  auto& attributes = *node.mutable_attributes();
  // The attribute counts by being there, whatever its value.
  if (!sampler.Chance(15)) {
    attributes[nodes::kHasHostTransfer].set_flag(!sampler.Chance(20));
  }
  const auto functions = reference::FunctionAttributesOf(node.type());
  for (const char* key : {nodes::kDeviceOrdinal, kOtherAttribute}) {
    for (const std::string& function : functions) {
      if (!sampler.Chance(40)) continue;
      (*attributes[function].mutable_function()->mutable_attributes())[key] = 5;
    }
    if (functions.empty() && sampler.Chance(50)) attributes[key].set_number(5);
  }
  return request;
}

nodes::CoreList GenerateCoreList(Sampler& sampler) {
  sampler.SwitchOn("tokens");
  static constexpr const char* kClusters[] = {"a", "b", "", "A", "a ", "é"};
  nodes::CoreList list;
  for (int count = sampler.Between(0, 5); count > 0; --count) {
    std::string entry =
        sampler.Chance(50) ? sampler.Pick(kClusters) : absl::StrCat("c", count);
    if (!sampler.Takes(kOddCoreEntry)) {
      absl::StrAppend(&entry, ":", DrawCore(sampler));
    }
    list.add_entries(entry);
  }
  return list;
}

absl::Status CheckNodeGraph(const nodes::Graph& graph) {
  std::set<std::string> earlier;
  for (const nodes::Node& node : graph.nodes()) {
    const auto broken = [&](const char* cause) {
      return Invalid("node '", OneLine(node.name(), 40), "' ", cause);
    };
    if (std::ranges::count(kNodeTypes, node.type()) == 0) {
      return broken("has an unknown type");
    }
    for (const std::string& input : node.inputs()) {
      if (!earlier.contains(input)) return broken("precedes one of its inputs");
    }
    if (node.name().empty() || !earlier.insert(node.name()).second) {
      return broken("has no name of its own");
    }
    const auto functions = reference::FunctionAttributesOf(node.type());
    size_t functions_found = 0;
    for (const auto& [key, value] : node.attributes()) {
      const bool is_function = std::ranges::count(functions, key) > 0;
      functions_found += is_function;
      const bool fits =
          is_function                  ? value.has_function()
          : key == nodes::kTokenInputs ? value.has_list()
          : key == nodes::kHasHostTransfer
              ? value.has_flag()
              : functions.empty() &&
                    IsOneOf(key, {nodes::kDeviceOrdinal, kOtherAttribute}) &&
                    value.has_number();
      if (!fits) return broken("has an attribute that it cannot have");
    }
    if (functions_found < functions.size()) return broken("lacks a function");
  }
  return absl::OkStatus();
}

}  // namespace hlofuzz
