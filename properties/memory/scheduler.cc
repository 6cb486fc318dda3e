// A scheduler gives a valid schedule. The peak that it reports is the most
// memory that is live at one time in that schedule.

#include <algorithm>

#include "properties/memory/analysis.h"
#include "reference/schedule.h"

namespace hlofuzz {

namespace {

constexpr Rule kInvalidSchedule = {
    "invalid-schedule",
    "a scheduler lists each instruction once, after its predecessors"};
constexpr Rule kWrongPeak = {
    "wrong-peak",
    "the reported peak is what is live at one time, without constants"};
constexpr Rule kNotBreadthFirst = {
    "not-breadth-first",
    "the BFS scheduler lists instructions by their distance from the inputs"};
constexpr Rule kNotBest = {
    "not-the-best",
    "the default scheduler takes the lowest peak of list, DFS and post-order"};

constexpr Rule kIgnoresPostprocessor = {
    "ignores-postprocessor", "a schedule is as its postprocessor has left it"};

// A result may take the memory of an operand that dies as it is born, so the
// peak has two bounds.
Outcome CheckPeak(const Analysis& analysis, const ScheduleWithPeak& schedule) {
  HLOFUZZ_ASSIGN_OR_FAIL(const LiveRanges ranges,
                         analysis.subject.LiveRangesOf(schedule.sequences));
  std::map<int64_t, int64_t> bytes_of_buffer;
  for (const AnalyzedValue& value : ranges.values)
    bytes_of_buffer[value.buffer] =
        std::max(bytes_of_buffer[value.buffer], value.bytes);
  std::map<int64_t, std::pair<int64_t, int64_t>> born_and_freed;
  for (const AnalyzedValue& value : ranges.values) {
    if (value.start < 0 || analysis.module[value.home.id].opcode == "constant")
      continue;
    born_and_freed[value.start].first += bytes_of_buffer[value.buffer];
    born_and_freed[value.end].second += bytes_of_buffer[value.buffer];
  }
  int64_t live = 0, least = 0, most = 0;
  for (const auto& [time, change] : born_and_freed) {
    const auto [born, freed] = change;
    most = std::max(most, live + born);
    least = std::max(least, live + born - std::min(born, freed));
    live += born - freed;
  }
  if (schedule.peak_bytes >= least && schedule.peak_bytes <= most)
    return kPassed;
  return Failure(kWrongPeak,
                 absl::StrCat("from ", least, " to ", most, " bytes"),
                 absl::StrCat(schedule.peak_bytes, " bytes"));
}

Verdict CheckBreadthFirst(const Module& module, const Sequences& sequences) {
  std::vector<int> depths(module.instructions.size());
  for (const auto& [computation, sequence] : sequences) {
    InstructionId last = sequence[0];
    for (InstructionId id : sequence) {
      for (const IdList* inputs :
           {&module[id].operands, &module[id].control_predecessors}) {
        for (InstructionId input : *inputs)
          depths[id] = std::max(depths[id], depths[input] + 1);
      }
      if (depths[id] < depths[last])
        return Failure(
            kNotBreadthFirst,
            absl::StrCat(module[id].name, " comes before ", module[last].name),
            "it comes after");
      last = id;
    }
  }
  return kPassed;
}

Verdict CheckInputsFirst(const Module& module, const Sequences& sequences) {
  for (const auto& [computation, sequence] : sequences) {
    if (!std::ranges::is_partitioned(sequence, [&](InstructionId id) {
          return module[id].operands.empty() &&
                 module[id].control_predecessors.empty();
        }))
      return Failure(kIgnoresPostprocessor,
                     "the inputs of " + module.computations[computation].name +
                         " come first",
                     "another instruction comes before one");
  }
  return kPassed;
}

Outcome CheckSchedule(const Analysis& analysis, const std::string& scheduler) {
  HLOFUZZ_ASSIGN_OR_FAIL(const ScheduleWithPeak schedule,
                         analysis.subject.Schedule(scheduler));
  if (const auto fault =
          reference::FindScheduleFault(analysis.module, schedule.sequences))
    return Failure(kInvalidSchedule, "a valid schedule", *fault);
  if (scheduler == "trivial") return kPassed;
  if (scheduler.ends_with(kInputsFirst))
    HLOFUZZ_RETURN_IF_FAILED(
        CheckInputsFirst(analysis.module, schedule.sequences));
  if (scheduler == "bfs")
    HLOFUZZ_RETURN_IF_FAILED(
        CheckBreadthFirst(analysis.module, schedule.sequences));
  if (scheduler == "default") {
    int64_t best = INT64_MAX;
    for (const char* other : {"list", "dfs", "post-order"}) {
      HLOFUZZ_ASSIGN_OR_FAIL(const ScheduleWithPeak its,
                             analysis.subject.Schedule(other));
      best = std::min(best, its.peak_bytes);
    }
    if (schedule.peak_bytes != best)
      return Failure(kNotBest, absl::StrCat(best, " bytes"),
                     absl::StrCat(schedule.peak_bytes, " bytes"));
  }
  return CheckPeak(analysis, schedule);
}

Outcome CheckEach(const Analysis& analysis,
                  std::initializer_list<std::string> schedulers) {
  for (const std::string& scheduler : schedulers) {
    Outcome outcome = CheckSchedule(analysis, scheduler);
    if (outcome.kind() != Outcome::Kind::kPassed) return outcome;
  }
  return kPassed;
}

Outcome CheckList(const Analysis& analysis) {
  return CheckEach(analysis, {"list", absl::StrCat("list", kInputsFirst)});
}
Outcome CheckDfs(const Analysis& analysis) {
  return CheckEach(analysis, {"dfs", absl::StrCat("dfs", kInputsFirst)});
}
// Its rule is about the order that a postprocessor would change.
Outcome CheckBfs(const Analysis& analysis) {
  return CheckSchedule(analysis, "bfs");
}
Outcome CheckPostOrder(const Analysis& analysis) {
  return CheckEach(
      analysis,
      {"post-order", absl::StrCat("post-order", kInputsFirst), "trivial"});
}
Outcome CheckDefault(const Analysis& analysis) {
  return CheckEach(analysis, {"best-of-each", "default"});
}

}  // namespace

std::vector<Property> SchedulerProperties() {
  constexpr char const* kSummary =
      "its schedule is valid, and has the peak that it reports";
  return {
      AnalysisProperty<CheckPostOrder>("scheduler-post-order", kSummary),
      AnalysisProperty<CheckDfs>("scheduler-dfs", kSummary),
      AnalysisProperty<CheckBfs>("scheduler-bfs", kSummary),
      AnalysisProperty<CheckList>("scheduler-list", kSummary),
      AnalysisProperty<CheckDefault>(
          "scheduler-default", "it picks the schedule with the lowest peak")};
}

}  // namespace hlofuzz
