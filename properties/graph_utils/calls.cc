// A call graph agrees with a walk of the calls.

#include "reference/calls.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "generators/graph_utils/cases.h"
#include "generators/graphs/modules.h"
#include "generators/graphs/threads.h"
#include "properties/property.h"
#include "properties/session.h"
#include "subject/graph_utils.h"

namespace hlofuzz {

namespace {

constexpr Rule kWrongCalls = {
    "wrong-calls",
    "each computation has its callers, callees, context and depth"};
constexpr Rule kWrongRelation = {
    "wrong-call-relation",
    "dominance, reach and common callers agree with the calls"};
constexpr Rule kWrongVisits = {
    "wrong-visits", "a walk visits each computation once, after its callees"};

// Each pair of so many is asked about.
constexpr size_t kMostPaired = 12;

class CallComparison {
 public:
  CallComparison(const Module& module, const CallGraphFacts& expected,
                 const CallGraphFacts& actual)
      : module_(module), expected_(expected), actual_(actual) {}

  Verdict Run() const {
    HLOFUZZ_RETURN_IF_FAILED(CheckVisits(expected_.visits, actual_.visits));
    HLOFUZZ_RETURN_IF_FAILED(
        CheckVisits(expected_.visits_from_entry, actual_.visits_from_entry));
    for (const auto& [id, node] : expected_.nodes) {
      const auto found = actual_.nodes.find(id);
      const std::string own = Describe(node),
                        theirs = found == actual_.nodes.end()
                                     ? "no node"
                                     : Describe(found->second);
      if (own != theirs)
        return Failure(kWrongCalls, absl::StrCat(Names({id}), ": ", own),
                       theirs);
    }
    if (expected_.is_flat != actual_.is_flat)
      return Failure(
          kWrongCalls,
          expected_.is_flat ? "the graph is flat" : "the graph isn't flat",
          "IsFlattened says otherwise");
    for (const auto& [ids, pair] : expected_.pairs) {
      const CallGraphFacts::Pair& theirs = actual_.pairs.at(ids);
      if (pair != theirs)
        return Failure(
            kWrongRelation,
            absl::StrCat(Names({ids.first, ids.second}), ": ", Describe(pair)),
            Describe(theirs));
    }
    return kPassed;
  }

 private:
  std::string Names(const std::vector<ComputationId>& ids) const {
    return absl::StrJoin(ids, ", ", [&](std::string* out, ComputationId id) {
      *out += module_.computations[id].name;
    });
  }

  std::string Describe(const CallGraphFacts::Node& node) const {
    static constexpr const char* kContexts[] = {"no context", "control flow",
                                                "embedded", "both contexts"};
    return absl::StrCat("calls {", Names(node.callees), "} at ",
                        DescribeList(module_, node.call_sites), "; called by {",
                        Names(node.callers), "} at ",
                        DescribeList(module_, node.calling_sites), "; ",
                        kContexts[node.context], "; depth ", node.depth);
  }

  std::string Describe(const CallGraphFacts::Pair& pair) const {
    const auto [a, b] = pair.ancestors;
    return absl::StrCat(pair.dominates ? "dominates; " : "doesn't dominate; ",
                        pair.reaches ? "reaches; " : "doesn't reach; ",
                        a == kNoId || b == kNoId
                            ? "no common caller"
                            : "they meet at " + DescribeList(module_, {a, b}),
                        "; nearest above both are {",
                        Names(pair.common_callers), "}");
  }

  Verdict CheckVisits(const std::vector<ComputationId>& all,
                      const std::vector<ComputationId>& visits) const {
    std::set<ComputationId> seen;
    bool is_right = visits.size() == all.size();
    for (ComputationId id : visits) {
      is_right = is_right && std::ranges::binary_search(all, id) &&
                 std::ranges::all_of(expected_.nodes.at(id).callees,
                                     [&](ComputationId callee) {
                                       return seen.contains(callee);
                                     }) &&
                 seen.insert(id).second;
    }
    return is_right ? kPassed
                    : Failure(kWrongVisits, "an order of " + Names(all),
                              Names(visits));
  }

  const Module& module_;
  const CallGraphFacts &expected_, &actual_;
};

Outcome CheckGraphCalls(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(test_case, {Verb::kOnlyThread}));
  const Module& module = test_case.module;
  if (std::ranges::count(module.instructions, "async-start",
                         &Instruction::opcode) > 0)
    return Skip("each step of an asynchronous operation may count as a call");
  const Threads threads = ThreadsOf(test_case);
  std::vector<ComputationId> chosen = module.ComputationIdsOn(threads);
  chosen.erase(chosen.begin(),
               chosen.end() - std::min(chosen.size(), kMostPaired));
  HLOFUZZ_ASSIGN_OR_RETURN(
      const CallGraphFacts actual,
      subject.Need<GraphUtilities>().BuildCallGraph(module, threads, chosen));
  return CallComparison(module, reference::WalkCalls(module, threads, chosen),
                        actual)
      .Run();
}

Case DrawCalls(const Property&, const Module* given, bool is_first,
               Sampler& sampler) {
  Case test_case = {given != nullptr     ? *given
                    : sampler.Chance(30) ? GenerateModule(sampler)
                                         : GenerateCallingModule(sampler)};
  if (!is_first) AddThreadChoice(test_case, sampler);
  return test_case;
}

}  // namespace

extern const Property kGraphCalls = {
    .name = "graph-calls",
    .summary = "CallGraph agrees with a walk of the calls",
    .check = CheckGraphCalls,
    .applies_to = Offers<GraphUtilities>,
    .draw = DrawCalls,
    .suits = [](const Module& module) {
      return std::ranges::count(module.instructions, "async-start",
                                &Instruction::opcode) == 0;
    }};

}  // namespace hlofuzz
