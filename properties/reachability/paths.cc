#include "properties/reachability/paths.h"

#include <algorithm>

#include "base/text.h"
#include "generators/reachability/steps.h"

namespace hlofuzz {
namespace {

using Ids = std::vector<InstructionId>;

constexpr size_t kLargestTwin = 24;

constexpr Rule kMissingPath = {
    "missing-path", "an instruction is reachable along every path of edges"};
constexpr Rule kExtraPath = {"extra-path",
                             "an instruction is reachable only along a path"};
constexpr Rule kConnection = {"wrong-connection",
                              "IsConnected is IsReachable in either direction"};

Ids Sample(const Module& module, Ids ids, size_t count, uint64_t salt) {
  if (ids.size() <= count) return ids;
  std::vector<std::pair<uint64_t, InstructionId>> ranked;
  for (auto id : ids) {
    ranked.emplace_back(StableHash(module[id].name, salt), id);
  }
  std::partial_sort(ranked.begin(), ranked.begin() + count, ranked.end());
  ids.resize(count);
  for (size_t i = 0; i < count; ++i) ids[i] = ranked[i].second;
  return ids;
}

// A set of a computation's instructions.
class Marks {
 public:
  explicit Marks(const Ids& members)
      : first_(*std::ranges::min_element(members)),
        marks_(*std::ranges::max_element(members) - first_ + 1) {}

  void Assign(const Ids& ids) {
    std::ranges::fill(marks_, false);
    for (InstructionId id : ids) marks_[id - first_] = true;
  }
  bool Has(InstructionId id) const { return marks_[id - first_]; }

 private:
  InstructionId first_;
  std::vector<char> marks_;
};

Failure WrongAnswer(const Module& module, InstructionId from, InstructionId to,
                    bool answer) {
  return {answer ? kExtraPath : kMissingPath,
          DescribeQuery(module, from, to, !answer),
          DescribeQuery(module, from, to, answer)};
}

// A sample would miss a fault at one edge of a large computation.
Verdict CheckEveryEdge(const Module& module, const Ids& members,
                       reference::Follow follow, ReachabilityQueries& queries) {
  for (InstructionId to : members) {
    IdList sources = {to};
    const auto add = [&](const IdList& ids) {
      sources.insert(sources.end(), ids.begin(), ids.end());
    };
    if (follow != reference::Follow::kControlEdges) add(module[to].operands);
    if (follow != reference::Follow::kOperands) {
      add(module[to].control_predecessors);
    }
    for (InstructionId from : sources) {
      if (!queries.IsReachable(from, to)) {
        return WrongAnswer(module, from, to, false);
      }
    }
  }
  return kPassed;
}

}  // namespace

std::string DescribeQuery(const Module& module, InstructionId from,
                          InstructionId to, bool answer,
                          absl::string_view query) {
  return absl::StrCat(query, "(", module[from].name, ", ", module[to].name,
                      ") is ", answer ? "true" : "false");
}

void AddSampleStep(Case& test_case, Sampler& sampler) {
  if (test_case.module.instructions.size() <= kSearchBudget.all_up_to) return;
  test_case.steps.push_back(
      {verb::kSample, {absl::StrCat(sampler.Draw(1 << 16))}});
}

Pairs ChoosePairs(const Case& test_case, const Module& module,
                  ComputationId computation, PairBudget budget) {
  const Ids& members = module.computations[computation].instructions;
  if (members.size() <= budget.all_up_to) return {members, members};
  const uint64_t salt = StableHash(test_case.Setting(verb::kSample));
  Pairs pairs = {Sample(module, members, budget.sources, salt),
                 Sample(module, members, budget.targets, ~salt)};
  // The root has the longest paths, and channels add edges of their own.
  pairs.targets.push_back(module.computations[computation].root);
  Ids collectives;
  for (const Ids& group : reference::SharedChannels(module, computation)) {
    collectives.insert(collectives.end(), group.begin(), group.end());
  }
  for (auto id : Sample(module, collectives, budget.targets, salt)) {
    pairs.targets.push_back(id);
  }
  return pairs;
}

Verdict CheckPaths(const Module& module, ComputationId computation,
                   const Pairs& pairs, reference::Follow follow,
                   Channels channels, ReachabilityQueries& queries) {
  const Ids& members = module.computations[computation].instructions;
  const reference::Graph graph(module, computation, follow);
  std::optional<reference::Graph> with_channels;
  if (channels == Channels::kMayAddPairs &&
      !reference::SharedChannels(module, computation).empty()) {
    with_channels = reference::WithChannelEdges(module, computation);
  }
  Marks required(members);
  Marks allowed(members);
  for (InstructionId to : pairs.targets) {
    required.Assign(graph.Ancestors(to));
    if (with_channels) allowed.Assign(with_channels->Ancestors(to));
    for (InstructionId from : pairs.sources) {
      const bool answer = queries.IsReachable(from, to);
      if (answer != required.Has(from) && !(answer && allowed.Has(from))) {
        return WrongAnswer(module, from, to, answer);
      }
      const bool either = answer || queries.IsReachable(to, from);
      if (queries.IsConnected(from, to) == either) continue;
      return Failure(kConnection,
                     DescribeQuery(module, from, to, either, "IsConnected"),
                     DescribeQuery(module, from, to, !either, "IsConnected"));
    }
  }
  if (pairs.targets == members && pairs.sources == members) return kPassed;
  return CheckEveryEdge(module, members, follow, queries);
}

Verdict CheckPresence(const Module& module, ComputationId computation,
                      const LoadedModule& loaded, const LoadedModule* twin,
                      ReachabilityQueries& queries) {
  const auto wrong = [&](InstructionId id, absl::string_view whose,
                         bool answer) {
    const std::string what = absl::StrCat(whose, module[id].name, " is ");
    return Failure(kPresence, what + (answer ? "absent" : "present"),
                   what + (answer ? "present" : "absent"));
  };
  const Ids& members = module.computations[computation].instructions;
  for (InstructionId id : members) {
    if (!queries.IsPresent(loaded, id)) return wrong(id, "", false);
    if (twin != nullptr && queries.IsPresent(*twin, id)) {
      return wrong(id, "another module's ", true);
    }
  }
  for (InstructionId id : {members.front() - 1, members.back() + 1}) {
    if (module.HasInstruction(id) && module[id].parent != computation &&
        queries.IsPresent(loaded, id)) {
      return wrong(id, "another computation's ", true);
    }
  }
  return kPassed;
}

absl::Status Twin::Load(const Subject& subject, const Module& module) {
  if (module.instructions.size() > kLargestTwin) return absl::OkStatus();
  copy_ = module;
  HLOFUZZ_ASSIGN_OR_RETURN(loaded_, subject.Need<Graphs>().Load(copy_));
  return absl::OkStatus();
}

}  // namespace hlofuzz
