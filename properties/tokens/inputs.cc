// The output token waits for side-effecting nodes only, and for every one that
// has no other downstream.

#include "absl/strings/str_join.h"
#include "generators/tokens/node_graphs.h"
#include "properties/documents.h"
#include "properties/property.h"
#include "reference/tokens.h"
#include "subject/tokens.h"

namespace hlofuzz {
namespace {

constexpr Rule kWrongEffects = {
    "wrong-has-side-effects",
    "a graph has side effects if any node has token inputs"};
constexpr Rule kMissingInput = {
    "missing-token-input",
    "the output token waits for each effect that has none downstream"};
constexpr Rule kExtraInput = {"extra-token-input",
                              "the output token waits for nothing needless"};

std::string Listed(const std::set<std::string>& names) {
  return absl::StrCat("{", absl::StrJoin(names, ", "), "}");
}

Outcome CheckTokenInputs(const Subject& subject, const Case& test_case) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto graph,
                           MessageOf<nodes::Graph>(test_case));
  HLOFUZZ_RETURN_IF_ERROR(CheckNodeGraph(graph));
  const Tokens& tokens = subject.Need<Tokens>();
  const std::set<std::string> effects = reference::SideEffectingNodes(graph);
  if (tokens.HasSideEffectingNodes(graph) == effects.empty()) {
    return Failure(kWrongEffects, effects.empty() ? "false" : "true",
                   effects.empty() ? "true" : "false");
  }
  const std::set<std::string> least = reference::LastSideEffectingNodes(graph);
  const std::set<std::string>& most =
      tokens.returns_last_effects_only() ? least : effects;
  const std::set<std::string> actual = tokens.TokenInputsForOutputToken(graph);
  if (!std::ranges::includes(actual, least)) {
    return Failure(kMissingInput, "at least " + Listed(least), Listed(actual));
  }
  if (!std::ranges::includes(most, actual)) {
    return Failure(kExtraInput, "at most " + Listed(most), Listed(actual));
  }
  return kPassed;
}

}  // namespace

extern const Property kTokenInputs = {
    .name = "token-inputs",
    .summary = "the output token waits for the last side effects of a graph",
    .check = CheckTokenInputs,
    .applies_to = Offers<Tokens>,
    .generate =
        [](Sampler& sampler) { return CaseOf(GenerateNodeGraph(sampler)); },
    .schema = SchemaOf<nodes::Graph>};

}  // namespace hlofuzz
