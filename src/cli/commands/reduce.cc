#include <filesystem>

#include "absl/strings/match.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/export.h"
#include "cli/external_subjects.h"
#include "cli/known_list.h"
#include "cli/output_files.h"
#include "cli/user_input.h"
#include "cli/user_programs.h"
#include "reduce/reducer.h"
#include "report/json.h"
#include "report/verdicts.h"
#include "runner/campaign/campaign.h"
#include "runner/campaign/recorder.h"
#include "runner/fuzzing/artifacts.h"
#include "runner/process/script.h"
#include "triage/forms.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

constexpr char kSmallestModule[] =
    "HloModule m\nENTRY e {\n  ROOT p = f32[] parameter(0)\n}\n";

// Wholly or in part.
bool WasAllSkipped(
    const Results& results,
    const std::pair<std::string, std::string>& property_and_subject,
    int64_t cases) {
  for (const auto& [cause, count] : results.skipped) {
    if (std::pair(cause.property, cause.subject) == property_and_subject)
      cases -= count;
  }
  return cases <= 0;
}

class Reduction {
 public:
  Reduction(Command& command, std::string content)
      : command_(command),
        settings_(command.settings),
        results_(command.results),
        path_(command.flags.paths[0]),
        content_(std::move(content)),
        deadline_(results_.start +
                  command.flags.time.value_or(kTimeOfReduction)) {}

  absl::Status ByScript() {
    const Flags& flags = command_.flags;
    const std::string name =
        path_ == "-" ? "module.hlo" : fs::path(path_).filename();
    HLOFUZZ_ASSIGN_OR_RETURN(Script script,
                             Script::Start({flags.script, flags.pattern,
                                            flags.case_timeout, deadline_},
                                           name, content_));
    HLOFUZZ_RETURN_IF_ERROR(ChooseOutput(fs::path(name).extension()));
    HLOFUZZ_RETURN_IF_ERROR(WriteFileAtomically(output_, content_));
    if (script.Fails(name, kSmallestModule).value_or(false)) {
      results_.warnings.emplace_back(
          "the script fails in the same way on a module of one parameter; "
          "--pattern can tell failures apart");
    }
    std::vector<Form> forms = FormsOf(content_, path_);
    // The last is the file as it is.
    Form& form =
        *std::find_if(forms.begin(), forms.end() - 1, [&](const Form& each) {
          const absl::StatusOr<std::string> written =
              each.write(each.test_case);
          return written.ok() && script.Fails(name, *written).value_or(false);
        });
    NoteInput(form.test_case);
    // Those subjects that take the original must take the result.
    Sandbox sandbox(settings_.subjects, settings_.limits);
    std::vector<const Subject*> judges = command_.subjects;
    std::erase_if(judges, [&](const Subject* subject) {
      return form.test_case.document ||
             !IsValid(sandbox, *subject, form.test_case);
    });
    const auto still_fails = [&](const Case& candidate) {
      results_.cases = script.runs();
      command_.terminal.OnProgress(results_, "reducing");
      const absl::StatusOr<std::string> written = form.write(candidate);
      return written.ok() && script.Fails(name, *written).value_or(false) &&
             std::ranges::all_of(judges,
                                 [&](const Subject* subject) {
                                   return IsValid(sandbox, *subject, candidate);
                                 }) &&
             Save(*written);
    };
    Case reduced = Reduce(std::move(form.test_case), form.shrinks, still_fails,
                          [&] { return MustStop(); });
    results_.cases = script.runs();
    Failure failure({"script", "the script succeeds"}, "", script.ending());
    return Conclude({.id = "script",
                     .reproducer = {"script", "script", std::move(failure),
                                    std::move(reduced)}});
  }

  absl::Status ByProperty() {
    absl::StatusOr<Reproducer> saved = ReadReproducer(content_, path_);
    if (absl::IsNotFound(saved.status())) saved = FindFailure();
    HLOFUZZ_RETURN_IF_ERROR(saved.status());
    HLOFUZZ_ASSIGN_OR_RETURN(const Target target, TargetOf(*saved));
    HLOFUZZ_RETURN_IF_ERROR(SetUpSubject(command_, *target.subject));
    command_.NoteTested({target.subject->name()});
    Fuzzers fuzzers = command_.NewFuzzers();
    ArtifactTriage triage(settings_, fuzzers, results_, command_.terminal);
    Sandbox* sandbox = &triage.released();
    HLOFUZZ_RETURN_IF_ERROR(
        At("its module is invalid",
           sandbox->Validate(*target.subject, saved->test_case)));
    if (saved->needs_sanitizers) {
      HLOFUZZ_ASSIGN_OR_RETURN(sandbox, triage.Sanitized(target));
    }
    const Outcome outcome = sandbox->Run(target, saved->test_case);
    if (!IsSkip(outcome.status())) HLOFUZZ_RETURN_IF_ERROR(outcome.status());
    if (outcome.failure() == nullptr)
      return WhyItDoesNotFail(target, *saved, outcome);
    std::optional<Diagnosis> diagnosis = sandbox->Diagnose(
        settings_.known, target, saved->test_case, *outcome.failure());
    if (!diagnosis) return absl::CancelledError("interrupted");
    NoteInput(saved->test_case);
    HLOFUZZ_RETURN_IF_ERROR(ChooseOutput(".hlo"));

    const Recorder recorder(settings_, results_, command_.terminal);
    const auto save = [&](const FailingCase& failing, bool is_unreduced) {
      Finding finding = recorder.Describe(failing);
      finding.reproducer.needs_sanitizers = saved->needs_sanitizers;
      finding.reproducer.is_unreduced = is_unreduced;
      Save(WriteReproducer(finding.reproducer));
      return finding;
    };
    FailingCase failing = {target,
                           saved->test_case,
                           *std::move(diagnosis),
                           {},
                           /*keeps_names=*/true};
    save(failing, true);
    Settings settings = settings_;
    settings.reduction_time = deadline_ - absl::Now();
    const std::vector<Target> targets = command_.NewPlan().targets;
    Minimizer minimizer(settings, targets, triage.released(), results_,
                        command_.terminal);
    minimizer.OnSmaller([&](const FailingCase& smaller) {
      ++results_.cases;
      save(smaller, true);
    });
    const bool complete = minimizer.Minimize(*sandbox, failing);
    return Conclude(save(failing, !complete));
  }

 private:
  bool MustStop() const {
    return Interrupted() || absl::Now() > deadline_ || !written_.ok();
  }

  bool Save(absl::string_view text) {
    written_.Update(WriteFileAtomically(output_, text));
    return written_.ok();
  }

  // A newer XLA's module counts as valid if it can be adapted.
  bool IsValid(Sandbox& sandbox, const Subject& subject,
               const Case& candidate) const {
    Module module = candidate.module;
    return sandbox.Adapt(subject, module, path_).ok();
  }

  void NoteInput(const Case& test_case) {
    results_.inputs.push_back(
        {.path = path_,
         .instructions =
             std::max(instructions_, test_case.InstructionCount())});
  }

  absl::Status ChooseOutput(const std::string& extension) {
    HLOFUZZ_ASSIGN_OR_RETURN(
        output_, PathOfReduced(settings_.out_folder, path_, extension));
    return absl::OkStatus();
  }

  // On the subject that the file names, unless the user names another.
  absl::StatusOr<Target> TargetOf(const Reproducer& saved) const {
    const Property* property = FindFuzzedProperty(saved.property);
    if (property == nullptr)
      return Invalid("no property is named '", saved.property, "'");
    const std::vector<Target> targets =
        TargetsOf(command_.subjects, {property});
    for (const Target& target : targets) {
      if (target.subject == SubjectOf(command_, saved)) return target;
    }
    if (!command_.flags.subjects.empty() && !targets.empty()) return targets[0];
    return Invalid("no selected subject is named '", saved.subject, "'");
  }

  // `verdict` says why there is none, if the module is a program.
  absl::StatusOr<std::optional<Reproducer>> FindWrongPart(
      const UserModule& module, std::string& verdict) {
    const std::vector<const Subject*> judges =
        JudgesOf(command_, module.as_read);
    if (judges.empty()) return std::nullopt;
    const absl::StatusOr<models::UserProgram> program =
        ProgramOf(command_, module, content_, path_);
    if (IsSkip(program.status()) && !module.stablehlo.empty())
      return Invalid("it cannot be judged: ", program.status().message());
    if (IsSkip(program.status())) return std::nullopt;
    HLOFUZZ_RETURN_IF_ERROR(program.status());
    for (const Subject* subject : judges) {
      models::Examination examination(*program, *subject, deadline_, settings_,
                                      results_, command_.terminal);
      if (std::optional<FailingCase> failing = examination.FindFailure())
        return Recorder(settings_, results_, command_.terminal)
            .Describe(*std::move(failing))
            .reproducer;
      verdict = "there is nothing to reduce: " +
                OneLine(DescribeVerdict(examination.verdict(), results_), 1000);
    }
    return std::nullopt;
  }

  // That of the module as it is, or else a new one under any generated edits.
  absl::StatusOr<Reproducer> FindFailure() {
    HLOFUZZ_RETURN_IF_ERROR(SetUpSubjects(command_));
    InputResult input = {.path = path_};
    HLOFUZZ_ASSIGN_OR_RETURN(const auto modules,
                             ReadUserFile(command_, content_, input));
    instructions_ = input.instructions;
    std::string verdict;
    for (const UserModule& module : modules) {
      HLOFUZZ_ASSIGN_OR_RETURN(std::optional<Reproducer> wrong,
                               FindWrongPart(module, verdict));
      if (wrong) return *std::move(wrong);
    }
    HLOFUZZ_ASSIGN_OR_RETURN(const ScratchFolder scratch,
                             ScratchFolder::Create());
    Settings settings = settings_;
    settings.out_folder = scratch.path();
    settings.reduction_time = absl::ZeroDuration();
    settings.fail_fast = true;
    ProgressOnly quiet(command_.terminal);
    for (const bool as_it_is : {true, false}) {
      Results found;
      for (const UserModule& module : modules) {
        const bool has_compilers =
            verdict.empty() || !IsModel(command_, module, path_);
        Plan plan =
            PlanOnUserModule(command_, module, path_, found, has_compilers);
        if (plan.targets.empty())
          return Invalid(verdict.empty() ? kNoTargets : verdict);
        if (as_it_is) plan.most_cases = plan.targets.size();
        plan.deadline = deadline_;
        HLOFUZZ_RETURN_IF_ERROR(RunCampaign(settings, plan, found, quiet));
      }
      std::erase_if(found.findings,
                    [](auto& f) { return f.is_listed_example; });
      std::ranges::stable_partition(found.findings, &Finding::is_new);
      if (!found.findings.empty())
        return std::move(found.findings[0].reproducer);
      if (Interrupted()) return absl::CancelledError("interrupted");
      // More rounds would only use up the time.
      if (!found.skipped.empty() &&
          std::ranges::all_of(
              found.cases_by_property_and_subject, [&](const auto& ran) {
                return WasAllSkipped(found, ran.first, ran.second);
              }))
        return Invalid("it cannot be judged: ",
                       found.skipped.begin()->first.reason);
    }
    return Invalid(
        "no property fails on it; to test it with a command of your own, give "
        "--script");
  }

  absl::Status Conclude(Finding finding) {
    HLOFUZZ_RETURN_IF_ERROR(written_);
    finding.path = output_;
    finding.cases = 1;
    finding.seconds = results_.seconds();
    finding.inputs = {path_};
    if (MustStop()) finding.note = "its reduction was cut short";
    command_.terminal.PrintReduced(results_, finding);
    results_.findings.push_back(std::move(finding));
    if (!command_.flags.export_format.empty())
      HLOFUZZ_RETURN_IF_ERROR(ExportFindings(command_));
    return command_.flags.json.empty()
               ? absl::OkStatus()
               : WriteFileAtomically(command_.flags.json, WriteJson(results_));
  }

  Command& command_;
  const Settings& settings_;
  Results& results_;
  const std::string path_;
  const std::string content_;
  const absl::Time deadline_;
  // Of the file, if the case that is reduced is only a part of it.
  int64_t instructions_ = 0;
  std::string output_;
  absl::Status written_;
};

}  // namespace

absl::StatusOr<ExitStatus> ReduceFile(Command& command) {
  command.DropCostlyUnlessNamed();
  command.terminal.style.shows_known = true;
  std::string& path = command.flags.paths[0];
  if (IsFolder(path)) {
    HLOFUZZ_ASSIGN_OR_RETURN(path, OnlyProgramIn(path));
  }
  HLOFUZZ_ASSIGN_OR_RETURN(std::string content, ReadFile(path));
  Reduction reduction(command, std::move(content));
  const absl::Status status = command.flags.script.empty()
                                  ? reduction.ByProperty()
                                  : reduction.ByScript();
  HLOFUZZ_RETURN_IF_ERROR(
      absl::StartsWith(status.message(), path) ? status : At(path, status));
  return Interrupted() ? kInterruptedStatus : kNothingNew;
}

}  // namespace hlofuzz
