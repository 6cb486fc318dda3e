// An ordering claims nothing that some execution contradicts: not that one
// instruction runs before another, and not that a value is dead while it is
// needed.

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "hlo/graph.h"
#include "properties/memory/analysis.h"
#include "properties/session.h"
#include "reference/memory/in_place.h"
#include "reference/reachability.h"

namespace hlofuzz {

namespace {

using reference::Access;
using reference::Lifetime;
using reference::Tick;
using reference::Trace;

constexpr Rule kFalseOrder = {
    "false-order",
    "an instruction is said to run before another only if it always does"};
constexpr Rule kMissingOrder = {
    "missing-order",
    "instructions that the schedule or a path orders are said to be ordered"};
constexpr Rule kMissedInterference = {
    "missed-interference",
    "a value that is written while another is needed may interfere with it"};
constexpr Rule kWrongFlatOrder = {
    "wrong-flat-order",
    "live ranges count instructions in the order of the run"};
constexpr Rule kShortLiveRange = {
    "short-live-range",
    "a buffer is live whenever one of its values is needed"};

// Pairs are asked about, and an ordering holds a bit for each.
constexpr size_t kMostOrdered = 600;

absl::Status CheckFitsOrdering(const Analysis& analysis) {
  return analysis.trace.order.size() <= kMostOrdered
             ? absl::OkStatus()
             : Skip("every pair is asked about only up to ", kMostOrdered,
                    " instructions");
}

class ExpectedOrder {
 public:
  // With no sequences, paths decide.
  ExpectedOrder(const Module& module, const Sequences* sequences)
      : module_(module), callers_(Callers(module)) {
    for (const auto& [computation, sequence] :
         sequences ? *sequences : ListedSequences(module)) {
      const reference::Graph graph(module, computation);
      for (auto id = sequence.begin(); id != sequence.end(); ++id) {
        for (InstructionId earlier : sequences
                                         ? std::vector(sequence.begin(), id)
                                         : graph.Ancestors(*id))
          is_before_.emplace(earlier, *id);
      }
    }
  }

  // Nothing where XLA's conventions decide: within an asynchronous operation,
  // between a loop or a call and what it runs, and after a root.
  std::optional<bool> Precedes(InstructionId a, InstructionId b) const {
    const IdList of_a = ChainOf(a), of_b = ChainOf(b);
    if (of_a.empty() || of_b.empty()) return std::nullopt;
    const auto [first, second] =
        std::mismatch(of_a.rbegin(), of_a.rend(), of_b.rbegin(), of_b.rend());
    if (first == of_a.rend()) return false;
    if (second == of_b.rend())
      return module_[b].opcode == "conditional" ? std::optional(true)
                                                : std::nullopt;
    if (const ComputationId common = module_[*first].parent;
        common == module_[*second].parent) {
      const bool is_before = is_before_.contains({*first, *second});
      return is_before && module_.computations[common].root == *first
                 ? std::nullopt
                 : std::optional(is_before);
    }
    return RankOfCallee(module_[*first].parent) <
           RankOfCallee(module_[*second].parent);
  }

 private:
  // With its callers. Empty within an asynchronous operation.
  IdList ChainOf(InstructionId id) const {
    IdList chain = {id};
    while (module_[chain.back()].parent != module_.entry) {
      chain.push_back(callers_[module_[chain.back()].parent][0]);
      if (module_[chain.back()].opcode.starts_with("async-")) return {};
    }
    return chain;
  }

  // A condition counts as before its body, and a branch as before later ones.
  int64_t RankOfCallee(ComputationId id) const {
    const std::vector<Callee>& callees = module_[callers_[id][0]].callees;
    const auto own = std::ranges::find(callees, id, &Callee::id);
    return own->role == "branch_computations"
               ? own - callees.begin()
               : own->role == "body" || own->role == "false_computation";
  }

  const Module& module_;
  const std::vector<std::vector<InstructionId>> callers_;
  absl::flat_hash_set<std::pair<InstructionId, InstructionId>> is_before_;
};

Outcome CheckExecutesBefore(const Analysis& analysis) {
  HLOFUZZ_RETURN_IF_ERROR(CheckFitsOrdering(analysis));
  const Module& module = analysis.module;
  const Sequences shuffled = reference::OrderOf(module, 1);
  for (const Sequences* sequences :
       {static_cast<const Sequences*>(nullptr), &shuffled}) {
    HLOFUZZ_ASSIGN_OR_FAIL(const auto ordering,
                           analysis.subject.NewOrdering(sequences));
    const ExpectedOrder expected(module, sequences);
    for (InstructionId a : analysis.trace.order) {
      for (InstructionId b : analysis.trace.order) {
        const std::optional<bool> precedes = expected.Precedes(a, b);
        if (!precedes || *precedes == ordering->ExecutesBefore(a, b)) continue;
        return Failure(
            *precedes ? kMissingOrder : kFalseOrder,
            absl::StrCat("ExecutesBefore(", module[a].name, ", ",
                         module[b].name, ") is ", *precedes ? "true" : "false"),
            absl::StrCat("the ", sequences ? "sequential" : "dependency",
                         " ordering says otherwise"));
      }
    }
  }
  return kPassed;
}

// Whether `value` is still needed when `write` is made.
bool Clashes(const Module& module, const Trace& trace,
             const std::vector<std::vector<size_t>>& at, const Access& write,
             Position value, const Lifetime& lifetime) {
  if (lifetime.first >= write.tick || trace.positions.node(value).bytes == 0)
    return false;
  return lifetime.last > write.tick ||
         (lifetime.last == Tick{write.tick.time, Tick::kBefore} &&
          lifetime.first != lifetime.last &&
          !reference::MayOverwrite(
              module, trace.positions, write.value,
              [&](Position operand) { return at[operand] == at[value]; }));
}

Verdict FindMissedInterference(
    const Analysis& analysis, const Trace& trace,
    const std::vector<std::vector<size_t>>& at, const Ordering& ordering,
    absl::flat_hash_set<std::pair<size_t, size_t>>& asked) {
  const std::vector<Lifetime> lifetimes = trace.Lifetimes();
  // An asynchronous operation holds its own operands while it writes.
  std::vector<bool> is_asynchronous(analysis.module.instructions.size());
  for (const Access& access : trace.accesses) {
    if (access.kind == Access::Kind::kHold &&
        trace.positions.owner(access.value) == access.by)
      is_asynchronous[access.by] = true;
    if (access.kind == Access::Kind::kHold &&
        analysis.module[trace.positions.owner(access.value)].parent !=
            analysis.module[access.by].parent)
      is_asynchronous[trace.positions.owner(access.value)] = true;
  }
  for (const Access& write : trace.accesses) {
    if (write.kind != Access::Kind::kWrite || at[write.value].size() != 1 ||
        is_asynchronous[write.by] ||
        trace.positions.node(write.value).bytes == 0)
      continue;
    for (Position value = 0; value < trace.positions.size(); ++value) {
      if (!lifetimes[value].exists || at[value].size() != 1 ||
          !Clashes(analysis.module, trace, at, write, value, lifetimes[value]))
        continue;
      const size_t a = at[value][0], b = at[write.value][0];
      if (a != b && asked.emplace(a, b).second &&
          !ordering.MayInterfere(a, b)) {
        Failure failure(
            kMissedInterference,
            absl::StrCat(analysis.NameOf(value), " is needed when ",
                         analysis.NameOf(write.value),
                         " is written, in the order ",
                         DescribeList(analysis.module, trace.order)),
            "MayInterfere is false");
        failure.site = analysis.module[write.by].opcode;
        return failure;
      }
    }
  }
  return kPassed;
}

Outcome CheckInterference(const Analysis& analysis) {
  HLOFUZZ_RETURN_IF_ERROR(CheckFitsOrdering(analysis));
  HLOFUZZ_ASSIGN_OR_FAIL(const auto values, analysis.subject.Aliases());
  const auto at = analysis.ValuesAt(values);
  HLOFUZZ_ASSIGN_OR_FAIL(const auto by_edges,
                         analysis.subject.NewOrdering(nullptr));
  absl::flat_hash_set<std::pair<size_t, size_t>> asked_by_edges, asked_in_order;
  for (int seed = 0; seed < kOrdersTried; ++seed) {
    const Sequences sequences = reference::OrderOf(analysis.module, seed);
    HLOFUZZ_ASSIGN_OR_RETURN(const Trace trace,
                             reference::TraceOf(analysis.module, sequences));
    HLOFUZZ_RETURN_IF_FAILED(
        FindMissedInterference(analysis, trace, at, *by_edges, asked_by_edges));
    if (seed != 1) continue;
    HLOFUZZ_ASSIGN_OR_FAIL(const auto in_order,
                           analysis.subject.NewOrdering(&sequences));
    HLOFUZZ_RETURN_IF_FAILED(
        FindMissedInterference(analysis, trace, at, *in_order, asked_in_order));
  }
  return kPassed;
}

// The ranges of one buffer's values are cut so as not to overlap, so only their
// union counts.
Outcome CheckLiveRangesIn(const Analysis& analysis,
                          const Sequences& sequences) {
  HLOFUZZ_ASSIGN_OR_RETURN(const Trace trace,
                           reference::TraceOf(analysis.module, sequences));
  HLOFUZZ_ASSIGN_OR_FAIL(const LiveRanges ranges,
                         analysis.subject.LiveRangesOf(sequences));
  if (ranges.order != trace.order)
    return Failure(kWrongFlatOrder, DescribeList(analysis.module, trace.order),
                   DescribeList(analysis.module, ranges.order));
  std::map<int64_t, std::set<std::pair<int64_t, int64_t>>> of_buffer;
  for (const AnalyzedValue& value : ranges.values)
    of_buffer[value.buffer].emplace(value.start, value.end);
  std::vector<Lifetime> lifetimes = trace.Lifetimes();
  for (const Access& access : trace.accesses) {
    if (access.kind == Access::Kind::kKeep &&
        analysis.module[trace.positions.owner(access.value)].opcode ==
            "parameter")
      lifetimes[access.value].last = access.tick;
  }
  const auto at = analysis.ValuesAt(ranges.values);
  for (Position value = 0; value < trace.positions.size(); ++value) {
    const auto& [first, last, exists] = lifetimes[value];
    if (!exists || at[value].size() != 1) continue;
    int64_t uncovered = first.time;
    for (const auto& [start, end] :
         of_buffer[ranges.values[at[value][0]].buffer]) {
      if (start <= uncovered) uncovered = std::max(uncovered, end + 1);
    }
    if (uncovered <= last.time)
      return Failure(kShortLiveRange,
                     absl::StrCat(analysis.NameOf(value), " is live at ",
                                  analysis.module[trace.order[uncovered]].name,
                                  ", in the order ",
                                  DescribeList(analysis.module, trace.order)),
                     "its buffer has no live value then");
  }
  return kPassed;
}

Outcome CheckLiveRanges(const Analysis& analysis) {
  Outcome outcome =
      CheckLiveRangesIn(analysis, reference::OrderOf(analysis.module, 0));
  return outcome.kind() == Outcome::Kind::kPassed
             ? CheckLiveRangesIn(analysis,
                                 reference::OrderOf(analysis.module, 1))
             : outcome;
}

}  // namespace

std::vector<Property> OrderingProperties() {
  return {AnalysisProperty<CheckExecutesBefore>(
              "ordering-executes-before",
              "the orderings agree with paths and schedules, across calls"),
          AnalysisProperty<CheckInterference>(
              "ordering-interference",
              "values that are needed at one time may interfere"),
          AnalysisProperty<CheckLiveRanges>(
              "ordering-live-ranges",
              "a live range covers every time at which a value is needed")};
}

}  // namespace hlofuzz
