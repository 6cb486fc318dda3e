#include "timing/releases/rounds.h"

#include "timing/releases/shares.h"

namespace hlofuzz::timing {

absl::Status Rounds::Add(std::string name, models::Invocation invocation,
                         const std::vector<std::string>& errors) {
  HLOFUZZ_ASSIGN_OR_RETURN(ScratchFolder folder, ScratchFolder::Create());
  const std::string arguments = folder.path() / "arguments";
  HLOFUZZ_RETURN_IF_ERROR(WriteArrayFile(arguments, invocation.arguments));
  Entry& entry = entries_.emplace_back(
      Entry{std::move(name), std::move(invocation.program), std::move(folder)});
  for (size_t side = 0; side < plan_.sides.size(); ++side) {
    entry.contenders.push_back(std::make_unique<Contender>(
        *plan_.sides[side], entry.program, arguments));
    if (side < errors.size() && !errors[side].empty())
      Fail(entry, side, errors[side]);
  }
  return absl::OkStatus();
}

void Rounds::Record(size_t side, Repetition repetition) {
  if (!plan_.selects || plan_.selects(repetition.name))
    repetitions_[side].push_back(std::move(repetition));
}

void Rounds::Fail(Entry& entry, size_t side, const std::string& error) {
  entry.contenders[side] = nullptr;
  for (const auto name_of : {CompileBenchmarkOf, RunBenchmarkOf})
    Record(side, {.name = name_of(entry.name), .error = error});
}

absl::Status Rounds::MeasureOn(Entry& entry, size_t side) {
  if (entry.contenders[side] == nullptr) return absl::OkStatus();
  const absl::StatusOr<Costs> costs =
      entry.contenders[side]->Measure(plan_.least_time, plan_.limit);
  if (absl::IsCancelled(costs.status()) || absl::IsInternal(costs.status()))
    return costs.status();
  if (!costs.ok()) {
    Fail(entry, side, std::string(costs.status().message()));
    return absl::OkStatus();
  }
  for (Repetition& repetition : RepetitionsOf(entry.name, *costs))
    Record(side, std::move(repetition));
  return absl::OkStatus();
}

absl::Status Rounds::RunRound() {
  const size_t sides = plan_.sides.size();
  ++round_;
  for (Entry& entry : entries_) {
    if (entry.is_settled) continue;
    if (plan_.on_progress)
      plan_.on_progress(absl::StrCat("round ", round_, " of ", last_round_,
                                     ": ", entry.name));
    for (size_t turn = 0; turn < sides; ++turn)
      HLOFUZZ_RETURN_IF_ERROR(MeasureOn(entry, (round_ + turn) % sides));
  }
  return absl::OkStatus();
}

absl::Status Rounds::Run() {
  for (last_round_ = plan_.rounds; round_ < last_round_;)
    HLOFUZZ_RETURN_IF_ERROR(RunRound());
  if (plan_.sides.size() == 1) return absl::OkStatus();
  const std::vector<Change> changes = Compare().changes;
  for (Entry& entry : entries_) {
    entry.is_settled = std::ranges::none_of(changes, [&](const Change& change) {
      return (change.name == CompileBenchmarkOf(entry.name) ||
              change.name == RunBenchmarkOf(entry.name)) &&
             change.MayRegress(plan_.thresholds);
    });
  }
  for (last_round_ = 3 * plan_.rounds; round_ < last_round_;)
    HLOFUZZ_RETURN_IF_ERROR(RunRound());
  return absl::OkStatus();
}

Report Rounds::ReportOf(size_t side) const {
  std::string json =
      WriteReport(repetitions_[side], plan_.sides[side]->description());
  Measurements measurements = ReadMeasurements(json, "", plan_.clock).value();
  return {std::move(json), std::move(measurements)};
}

Comparison Rounds::Compare() const {
  return timing::Compare(ReportOf(0).measurements, ReportOf(1).measurements,
                         plan_.thresholds);
}

absl::StatusOr<std::string> Rounds::Explain(const std::string& benchmark) {
  constexpr int kProfiles = 3;
  for (Entry& entry : entries_) {
    const bool is_run = benchmark == RunBenchmarkOf(entry.name);
    if (!is_run && benchmark != CompileBenchmarkOf(entry.name)) continue;
    HLOFUZZ_ASSIGN_OR_RETURN(const Profile before,
                             entry.contenders[0]->Trace(kProfiles));
    HLOFUZZ_ASSIGN_OR_RETURN(const Profile after,
                             entry.contenders[1]->Trace(kProfiles));
    return is_run ? DescribeGrowth("kernel", ByKindOfKernel(before.kernels),
                                   ByKindOfKernel(after.kernels))
                  : DescribeGrowth("stage", before.passes, after.passes);
  }
  return "";
}

}  // namespace hlofuzz::timing
