// A position's set has the values that can reach it at run time. Values that
// must share their memory are in one buffer.

#include <algorithm>
#include <numeric>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "hlo/memory/donation.h"
#include "properties/memory/analysis.h"
#include "reference/memory/in_place.h"

namespace hlofuzz {

namespace {

constexpr Rule kWrongValueSet = {
    "wrong-value-set",
    "a position's set has just the values that can reach it"};
constexpr Rule kMissingUse = {
    "missing-use", "an instruction that reads a value is among its uses"};
constexpr Rule kWrongLiveOut = {
    "wrong-live-out",
    "just the values and buffers that reach the result live out"};
constexpr Rule kSplitsBuffer = {
    "splits-buffer", "values that must share their memory are in one buffer"};
constexpr Rule kMergesBuffers = {
    "merges-buffers",
    "values that need not share their memory are in different buffers"};

std::string NamesOf(const Analysis& analysis,
                    const std::vector<Position>& values) {
  return absl::StrCat("{",
                      absl::StrJoin(values, ", ",
                                    [&](std::string* out, Position value) {
                                      *out += analysis.NameOf(value);
                                    }),
                      "}");
}

bool LeavesModule(const Analysis& analysis, const AnalyzedValue& value) {
  return std::ranges::count(
             value.positions,
             analysis.module.computations[analysis.module.entry].root,
             &ValuePosition::id) > 0;
}

Outcome CheckForm(const Analysis& analysis, bool is_ssa) {
  const reference::Trace& trace = analysis.trace;
  HLOFUZZ_ASSIGN_OR_FAIL(const auto values, analysis.subject.Dataflow(is_ssa));
  const auto at = analysis.ValuesAt(values);
  const char* form = is_ssa ? " in SSA form" : "";
  for (Position position = 0; position < trace.positions.size(); ++position) {
    if (trace.values[position] == kNoPosition) continue;
    // A phi stands for all that reaches it.
    std::vector<Position> claimed;
    for (size_t value : at[position]) {
      const Position home = analysis.PositionOf(values[value].home);
      std::ranges::copy(is_ssa && trace.joins.contains(home)
                            ? trace.Reaching(home)
                            : std::vector{home},
                        std::back_inserter(claimed));
    }
    std::ranges::sort(claimed);
    if (const auto reaching = trace.Reaching(position);
        claimed != reaching || (is_ssa && at[position].size() != 1))
      return Failure(kWrongValueSet,
                     absl::StrCat(analysis.NameOf(position), " has ",
                                  NamesOf(analysis, reaching), form),
                     NamesOf(analysis, claimed));
  }
  for (const reference::Access& access : trace.accesses) {
    if (access.kind != reference::Access::Kind::kRead ||
        access.tick.phase != reference::Tick::kBefore)
      continue;
    for (size_t value : at[access.other]) {
      if (std::ranges::count(values[value].users, access.by) == 0)
        return Failure(
            kMissingUse,
            absl::StrCat(
                analysis.module[access.by].name, " uses ",
                analysis.NameOf(analysis.PositionOf(values[value].home)), form),
            "it isn't listed");
    }
  }
  for (const AnalyzedValue& value : values) {
    if (value.lives_out != LeavesModule(analysis, value))
      return Failure(
          kWrongLiveOut,
          absl::StrCat(analysis.NameOf(analysis.PositionOf(value.home)),
                       value.lives_out ? " doesn't live out" : " lives out",
                       form),
          "the value says otherwise");
  }
  return kPassed;
}

Outcome CheckValueSets(const Analysis& analysis) {
  Outcome outcome = CheckForm(analysis, /*is_ssa=*/false);
  return outcome.kind() == Outcome::Kind::kPassed
             ? CheckForm(analysis, /*is_ssa=*/true)
             : outcome;
}

// The pairs of positions that must lie in one place.
std::vector<std::pair<Position, Position>> TiesOf(const Analysis& analysis) {
  const reference::Trace& trace = analysis.trace;
  std::vector<std::pair<Position, Position>> ties;
  for (Position position = 0; position < trace.positions.size(); ++position) {
    if (trace.values[position] != kNoPosition)
      ties.emplace_back(position, trace.values[position]);
    if (const auto join = trace.joins.find(position);
        join != trace.joins.end()) {
      for (Position arriving : join->second)
        ties.emplace_back(arriving, position);
    }
  }
  for (InstructionId id : trace.order)
    std::ranges::copy(
        reference::UpdatesOf(analysis.module, trace.positions, id),
        std::back_inserter(ties));
  for (const auto& [parameter, result] :
       DonationsOf(analysis.module, trace.positions))
    ties.emplace_back(parameter, result);
  return ties;
}

// An update behind these needn't be made in place.
bool MayHideUpdate(const Module& module, InstructionId id) {
  return module[id].opcode == "fusion" &&
         std::ranges::any_of(
             module.computations[module[id].callees[0].id].instructions,
             [&](InstructionId fused) {
               return IsOneOf(module[fused].opcode,
                              {"bitcast", "get-tuple-element"});
             });
}

Outcome CheckAliases(const Analysis& analysis) {
  HLOFUZZ_ASSIGN_OR_FAIL(const auto values, analysis.subject.Aliases());
  const auto at = analysis.ValuesAt(values);
  std::vector<Position> leaders(at.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader = [&](Position position) {
    while (leaders[position] != position)
      position = leaders[position] = leaders[leaders[position]];
    return position;
  };
  for (const auto& [a, b] : TiesOf(analysis)) {
    const bool are_apart = at[a].size() != 1 || at[b].size() != 1 ||
                           values[at[a][0]].buffer != values[at[b][0]].buffer;
    if (are_apart &&
        !MayHideUpdate(analysis.module, analysis.trace.positions.owner(b)))
      return Failure(kSplitsBuffer,
                     absl::StrCat(analysis.NameOf(a), " and ",
                                  analysis.NameOf(b), " have one buffer"),
                     "they don't");
    leaders[leader(a)] = leader(b);
  }
  std::set<int64_t> live_out;
  for (const AnalyzedValue& value : values) {
    if (LeavesModule(analysis, value)) live_out.insert(value.buffer);
  }
  std::map<int64_t, Position> firsts;
  for (const AnalyzedValue& value : values) {
    const Position home = analysis.PositionOf(value.home);
    if (value.buffer_lives_out != live_out.contains(value.buffer))
      return Failure(kWrongLiveOut,
                     absl::StrCat("the buffer of ", analysis.NameOf(home),
                                  value.buffer_lives_out ? " doesn't live out"
                                                         : " lives out"),
                     "it says otherwise");
    if (analysis.trace.values[home] == kNoPosition) continue;
    const Position first = firsts.try_emplace(value.buffer, home).first->second;
    if (leader(first) != leader(home))
      return Failure(kMergesBuffers,
                     absl::StrCat(analysis.NameOf(first), " and ",
                                  analysis.NameOf(home), " have two buffers"),
                     "they have one");
  }
  return kPassed;
}

}  // namespace

std::vector<Property> DataflowProperties() {
  return {
      AnalysisProperty<CheckValueSets>("dataflow-values",
                                       "each position has the values that can "
                                       "reach it, and each value its uses"),
      AnalysisProperty<CheckAliases>(
          "dataflow-aliases",
          "just the values that must share memory are in one buffer")};
}

}  // namespace hlofuzz
