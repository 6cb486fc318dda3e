// A node with a host transfer gets the ordinal where its type keeps it, and
// nothing else changes. Any other node is an error of the right kind.

#include "generators/tokens/node_graphs.h"
#include "properties/documents.h"
#include "properties/property.h"
#include "reference/tokens.h"
#include "subject/tokens.h"

namespace hlofuzz {
namespace {

constexpr Rule kWrongStatus = {"wrong-ordinal-status",
                               "no host transfer is InvalidArgument, and no "
                               "place for the ordinal Internal"};
constexpr Rule kWrongNode = {
    "wrong-ordinal", "the ordinal is set in its place, and the rest stays"};

Outcome CheckTokenDeviceOrdinal(const Subject& subject, const Case& test_case) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto request,
                           MessageOf<nodes::OrdinalRequest>(test_case));
  nodes::Graph graph;
  nodes::Node& node = *graph.add_nodes() = request.node();
  HLOFUZZ_RETURN_IF_ERROR(CheckNodeGraph(graph));
  const absl::StatusOr<nodes::Node> expected =
      reference::WithDeviceOrdinal(node, request.device_ordinal());
  const absl::Status status =
      subject.Need<Tokens>().SetDeviceOrdinal(node, request.device_ordinal());
  if (status.code() != expected.status().code()) {
    return Failure(kWrongStatus, expected.status().ToString(), status);
  }
  const Document right = *CaseOf(expected.value_or(request.node())).document;
  const Document actual = *CaseOf(node).document;
  if (actual.bytes == right.bytes) return kPassed;
  return Failure(kWrongNode, PrintDocument(right).lines,
                 PrintDocument(actual).lines);
}

}  // namespace

extern const Property kTokenDeviceOrdinal = {
    .name = "token-device-ordinal",
    .summary = "a device ordinal goes where each type of node keeps it",
    .check = CheckTokenDeviceOrdinal,
    .applies_to = Offers<Tokens>,
    .generate =
        [](Sampler& sampler) {
          return CaseOf(GenerateOrdinalRequest(sampler));
        },
    .schema = SchemaOf<nodes::OrdinalRequest>};

}  // namespace hlofuzz
