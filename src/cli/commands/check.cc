// The command `check`.

#include <filesystem>

#include "absl/strings/match.h"
#include "base/files.h"
#include "base/status.h"
#include "cli/command.h"
#include "cli/dumped_plans.h"
#include "cli/export.h"
#include "cli/external_subjects.h"
#include "cli/user_programs.h"
#include "hlo/dump/names.h"
#include "models/handover.h"
#include "properties/memory/plan.h"
#include "properties/programs/elements.h"
#include "runner/campaign/campaign.h"

namespace hlofuzz {

namespace {

// For each program, unless --time says otherwise.
constexpr absl::Duration kTimeOfVerdict = absl::Minutes(10);

class Checker {
 public:
  explicit Checker(Command& command)
      : command_(command), results_(command.results) {}

  absl::Status CheckAll(absl::Span<const std::string> files) {
    deadline_ =
        results_.start + command_.flags.time.value_or(absl::InfiniteDuration());
    if (command_.terminal.style.is_verbose) Announce();
    files_left_ = std::ssize(files);
    programs_left_ = std::ranges::count_if(files, MayBeProgram);
    for (const std::string& path : files) {
      if (command_.MustStop()) break;
      HLOFUZZ_RETURN_IF_ERROR(CheckFile(path));
      --files_left_;
      programs_left_ -= MayBeProgram(path);
    }
    return absl::OkStatus();
  }

 private:
  // A module, and what is to be done with it.
  struct Work {
    const UserModule* module;
    std::vector<const Subject*> judges;
    absl::StatusOr<models::UserProgram> program = Skip("");
    bool is_model = false;
  };

  // A verdict names its own subject, and may be all that there is.
  void Announce() {
    if (!std::exchange(has_announced_, true)) command_.AnnounceSubjects();
  }

  absl::StatusOr<Work> WorkOn(const UserModule& module,
                              absl::string_view content,
                              const std::string& path) {
    Work work = {&module, JudgesOf(command_, module.as_read)};
    const bool is_front_ends = !module.stablehlo.empty() || DumpName::Of(path);
    work.is_model = IsModel(command_, module, path);
    if (!MayBeProgram(path) ||
        (!work.is_model && !command_.flags.property_globs.empty()))
      work.judges.clear();
    if (work.judges.empty()) return work;
    work.program = ProgramOf(command_, module, content, path);
    if (!IsSkip(work.program.status()))
      HLOFUZZ_RETURN_IF_ERROR(work.program.status());
    // The properties may take it, or else say why they don't.
    if (!work.program.ok() && !is_front_ends) work.judges.clear();
    return work;
  }

  absl::Status CheckFile(const std::string& path) {
    command_.terminal.OnProgress(results_, path);
    InputResult input = {.path = path};
    const absl::StatusOr<std::string> content = ReadFile(path);
    const absl::StatusOr<std::vector<UserModule>> modules =
        content.ok() ? ReadUserFile(command_, *content, input)
                     : content.status();
    absl::Status status = modules.status();
    std::vector<Work> all;
    for (size_t i = 0; status.ok() && i < modules->size(); ++i) {
      absl::StatusOr<Work> work = WorkOn((*modules)[i], *content, path);
      status = work.status();
      if (work.ok()) all.push_back(*std::move(work));
    }
    if (status.ok() && all.size() == 1)
      status =
          CheckDumpedPlan(command_, all[0].module->as_read, path, *content);
    if (absl::IsInternal(status) || absl::IsCancelled(status)) return status;
    if (!status.ok()) {
      command_.AddUnread(path, status);
      results_.inputs.back().instructions = input.instructions;
      return absl::OkStatus();
    }
    command_.AddInput(std::move(input));
    const ElementCounts before(results_.counters);
    const std::map<SkipCause, int64_t> skipped_before = results_.skipped;
    std::optional<double> judged;
    for (size_t i = 0; i < all.size() && !command_.MustStop(); ++i)
      HLOFUZZ_RETURN_IF_ERROR(
          At(path,
             CheckModule(all[i], path,
                         std::ssize(all) - static_cast<int64_t>(i), judged)));
    const ElementCounts after(results_.counters);
    if (!judged && after.all > before.all) {
      judged = static_cast<double>(after.judged - before.judged) /
               static_cast<double>(after.all - before.all);
      if (judged == 0) WarnOfUnjudged(path, skipped_before);
    }
    results_.inputs.back().judged = judged.value_or(0);
    return absl::OkStatus();
  }

  // With the commonest reason.
  void WarnOfUnjudged(const std::string& path,
                      std::map<SkipCause, int64_t> skipped_before) {
    std::pair<int64_t, std::string> most;
    for (const auto& [cause, count] : results_.skipped)
      most = std::max(most, {count - skipped_before[cause], cause.reason});
    if (most.first > 0) results_.warnings.push_back(path + ": " + most.second);
  }

  absl::Status CheckModule(const Work& work, const std::string& path,
                           int64_t modules_left,
                           std::optional<double>& judged) {
    bool is_wrong = false;
    for (size_t i = 0; i < work.judges.size() && !command_.MustStop(); ++i) {
      const absl::Duration share =
          (deadline_ - absl::Now()) /
          (programs_left_ * modules_left * (work.judges.size() - i));
      const ProgramVerdict verdict = VerdictOn(
          work, path, *work.judges[i],
          absl::Now() + (command_.flags.time ? share : kTimeOfVerdict));
      is_wrong |= verdict.kind == ProgramVerdict::Kind::kWrong;
      judged = std::min(judged.value_or(1), verdict.judged);
    }
    const bool is_stage = DumpName::Of(path) && !MayBeProgram(path) &&
                          command_.flags.property_globs.empty();
    const bool has_verdicts =
        !work.judges.empty() && (work.is_model || is_wrong);
    Plan plan = PlanOnUserModule(command_, *work.module, path, results_,
                                 !has_verdicts && !is_stage);
    plan.deadline =
        absl::Now() + (deadline_ - absl::Now()) / (files_left_ * modules_left);
    if (!plan.targets.empty()) Announce();
    return RunCampaign(command_.settings, plan, results_, command_.terminal);
  }

  // A dump or a folder may have one program in several files.
  ProgramVerdict VerdictOn(const Work& work, const std::string& path,
                           const Subject& subject, absl::Time deadline) {
    const std::optional<DumpName> name = CompilationOf(path);
    const auto key = std::tuple(
        &subject,
        name                ? name->program
        : work.program.ok() ? work.program->source_of_arguments
                            : path,
        name || !work.program.ok() ? 0 : FingerprintOf(work.program->program));
    // A later file may have the constants that the first one lacked.
    if (const auto seen = verdicts_.find(key);
        seen != verdicts_.end() &&
        (!work.program.ok() || work.program->program.stand_ins >=
                                   results_.programs[seen->second].stand_ins))
      return results_.programs[seen->second];
    verdicts_[key] = results_.programs.size();
    if (work.program.ok()) {
      // The verdict says all that the finding would.
      ProgressOnly brief(command_.terminal);
      Observer& full = command_.terminal;
      results_.programs.push_back(
          models::Examination(*work.program, subject, deadline,
                              command_.settings, results_,
                              command_.terminal.style.is_verbose ? full : brief)
              .Run(OtherReleasesOf(command_, subject)));
    } else {
      results_.programs.push_back(
          {.path = path,
           .subject = FamilyOf(subject.name()),
           .release = subject.version(),
           .reason = std::string(work.program.status().message())});
    }
    const ProgramVerdict& verdict = results_.programs.back();
    const Target target = models::CompilerTargetOf(
        subject, work.program.ok() ? work.program->program.module
                                   : work.module->as_read);
    results_.AddCases(target, 1);
    const int64_t size = work.module->as_read.InstructionCount();
    results_.instructions += size;
    results_.largest_module = std::max(results_.largest_module, size);
    if (verdict.kind == ProgramVerdict::Kind::kNotJudged)
      results_.AddSkipped(
          {target.property->name, subject.name(), verdict.reason}, 1);
    command_.terminal.OnProgram(results_);
    return verdict;
  }

  Command& command_;
  Results& results_;
  absl::Time deadline_;
  bool has_announced_ = false;
  // With the present one.
  int64_t files_left_ = 0;
  int64_t programs_left_ = 0;
  std::map<std::tuple<const Subject*, std::string, uint64_t>, size_t> verdicts_;
};

}  // namespace

absl::Status Check(Command& command) {
  command.DropCostlyUnlessNamed();
  std::erase_if(command.properties, [](const Property* property) {
    return !property->takes_modules();
  });
  HLOFUZZ_RETURN_IF_ERROR(SetUpSubjects(command));
  if (command.NewPlan().targets.empty() &&
      TargetsOf({&DumpSubject()}, command.properties).empty())
    return Invalid(kNoTargets);
  HLOFUZZ_ASSIGN_OR_RETURN(const auto files, UserFiles(command));
  command.settings.inputs = WithModulesOfPlans(files);
  HLOFUZZ_RETURN_IF_ERROR(Checker(command).CheckAll(command.settings.inputs));
  command.terminal.PrintExercised(command.results);
  const bool exports =
      !command.flags.export_format.empty() && !command.results.findings.empty();
  return exports ? ExportFindings(command) : absl::OkStatus();
}

}  // namespace hlofuzz
