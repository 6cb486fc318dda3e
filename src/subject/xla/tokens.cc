// TensorFlow's functions on side-effect tokens.

#include "subject/tokens.h"

#include "absl/container/flat_hash_map.h"
#include "base/status.h"
#include "base/text.h"
#include "subject/parts.h"
#include "tensorflow/core/framework/attr_value.pb.h"
#include "tensorflow/core/graph/algorithm.h"
#include "tensorflow/core/graph/graph.h"

// The library exports these, and the package lacks their header.
namespace tensorflow {
bool HasSideEffectingNodes(const Graph& graph);
std::set<std::string> CalculateTokenInputsForOutputToken(const Graph& graph);
absl::Status SetDeviceOrdinalAttributeForNode(Node* node, int device_ordinal);
absl::Status ParseHostComputeCoreList(absl::Span<const std::string> entries,
                                      std::map<std::string, int>* cores);
}  // namespace tensorflow

namespace hlofuzz {
namespace {

namespace tf = tensorflow;

// What TensorFlow 2.19 calls the ordinal, except on the two host nodes.
constexpr char kInternalOrdinal[] = "_device_ordinal";
// The name that TensorFlow reports for a side-effecting node.
constexpr char kOriginalName[] = "_xla_original_oc_node_name";
// A node's types follow from these. Each is left an empty list.
constexpr const char* kTypeLists[] = {"T", "Tin", "Tout", "Tinputs",
                                      "Toutputs"};
constexpr char kConditionType[] = "Tcond";

std::string Swapped(const std::string& key) {
  if (key == nodes::kDeviceOrdinal) return kInternalOrdinal;
  return key == kInternalOrdinal ? nodes::kDeviceOrdinal : key;
}

// In either direction.
std::string TranslateKey(const nodes::Node& node, const std::string& key) {
  return IsOneOf(node.type(), {"_XlaRecvAtHost", "_XlaSendFromHost"})
             ? key
             : Swapped(key);
}

tf::AttrValue ToTensorFlow(const nodes::Value& value) {
  tf::AttrValue out;
  if (value.has_number()) out.set_i(value.number());
  if (value.has_flag()) out.set_b(value.flag());
  if (value.has_list()) {
    *out.mutable_list()->mutable_s() = value.list().names();
  }
  if (value.has_function()) {
    out.mutable_func()->set_name(value.function().name());
    for (const auto& [key, number] : value.function().attributes()) {
      (*out.mutable_func()->mutable_attr())[Swapped(key)].set_i(number);
    }
  }
  return out;
}

nodes::Value FromTensorFlow(const tf::AttrValue& value) {
  nodes::Value out;
  if (value.has_i()) out.set_number(value.i());
  if (value.has_b()) out.set_flag(value.b());
  if (value.has_list()) *out.mutable_list()->mutable_names() = value.list().s();
  if (value.has_func()) {
    out.mutable_function()->set_name(value.func().name());
    for (const auto& [key, inner] : value.func().attr()) {
      (*out.mutable_function()->mutable_attributes())[Swapped(key)] = inner.i();
    }
  }
  return out;
}

// An error throws: every type that a case may have is registered.
tf::Node* AddNode(const nodes::Node& node, tf::Graph& graph) {
  tf::NodeDef definition;
  definition.set_name(node.name());
  definition.set_op(node.type());
  auto& attributes = *definition.mutable_attr();
  for (const char* key : kTypeLists) attributes[key].mutable_list();
  attributes[kConditionType].set_type(tf::DT_BOOL);
  attributes[kOriginalName].set_s(node.name());
  for (const auto& [key, value] : node.attributes()) {
    attributes[TranslateKey(node, key)] = ToTensorFlow(value);
  }
  return graph.AddNode(std::move(definition)).value();
}

std::unique_ptr<tf::Graph> ToTensorFlow(const nodes::Graph& source) {
  auto graph = std::make_unique<tf::Graph>(tf::OpRegistry::Global());
  absl::flat_hash_map<std::string, tf::Node*> by_name;
  for (const nodes::Node& node : source.nodes()) {
    tf::Node* added = by_name[node.name()] = AddNode(node, *graph);
    for (const std::string& input : node.inputs()) {
      graph->AddControlEdge(by_name[input], added, /*allow_duplicates=*/true);
    }
  }
  tf::FixupSourceAndSinkEdges(graph.get());
  return graph;
}

class SideEffects : public Tokens {
  bool HasSideEffectingNodes(const nodes::Graph& graph) const override {
    return tf::HasSideEffectingNodes(*ToTensorFlow(graph));
  }
  std::set<std::string> TokenInputsForOutputToken(
      const nodes::Graph& graph) const override {
    return tf::CalculateTokenInputsForOutputToken(*ToTensorFlow(graph));
  }
  absl::Status SetDeviceOrdinal(nodes::Node& node,
                                int device_ordinal) const override {
    tf::Graph graph(tf::OpRegistry::Global());
    tf::Node* added = AddNode(node, graph);
    absl::Status status =
        tf::SetDeviceOrdinalAttributeForNode(added, device_ordinal);
    node.clear_attributes();
    for (const auto& [key, value] : added->def().attr()) {
      if (IsOneOf(key, {kConditionType, kOriginalName}) ||
          std::ranges::count(kTypeLists, key) > 0) {
        continue;
      }
      (*node.mutable_attributes())[TranslateKey(node, key)] =
          FromTensorFlow(value);
    }
    return status;
  }
  absl::StatusOr<std::map<std::string, int>> ParseCoreList(
      const std::vector<std::string>& entries) const override {
    std::map<std::string, int> cores;
    HLOFUZZ_RETURN_IF_ERROR(tf::ParseHostComputeCoreList(entries, &cores));
    return cores;
  }
};

}  // namespace

const Tokens& TensorFlowTokens() {
  static const SideEffects kPart;
  return kPart;
}

}  // namespace hlofuzz
