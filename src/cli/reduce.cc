#include <filesystem>

#include "absl/strings/match.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/user_modules.h"
#include "report/json.h"
#include "runner/artifacts.h"
#include "runner/campaign.h"
#include "runner/interrupt.h"
#include "runner/ledger.h"
#include "runner/script.h"
#include "triage/forms.h"
#include "triage/own_readers.h"
#include "triage/reducer.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

constexpr absl::Duration kTimeOfReduction = absl::Minutes(5);
constexpr char kSmallestModule[] =
    "HloModule m\nENTRY e {\n  ROOT p = f32[] parameter(0)\n}\n";

// Shows progress, and keeps findings to itself.
class Quiet : public Observer {
 public:
  explicit Quiet(Observer& shown) : shown_(shown) {}
  void OnProgress(const Results& results, absl::string_view activity) override {
    shown_.OnProgress(results, activity);
  }
  void OnFinding(const Finding&) override {}

 private:
  Observer& shown_;
};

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
    const bool must_stay_valid =
        !form.test_case.document && IsValid(form.test_case);
    const auto still_fails = [&](const Case& candidate) {
      results_.cases = script.runs();
      command_.terminal.OnProgress(results_, "reducing");
      const absl::StatusOr<std::string> written = form.write(candidate);
      return written.ok() && script.Fails(name, *written).value_or(false) &&
             (!must_stay_valid || IsValid(candidate)) && Save(*written);
    };
    Case reduced = Reduce(std::move(form.test_case), still_fails,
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
    Fuzzers fuzzers = command_.NewFuzzers();
    ArtifactTriage triage(settings_, fuzzers, results_, command_.terminal);
    Sandbox* sandbox = &triage.released();
    HLOFUZZ_RETURN_IF_ERROR(
        At("its module is invalid",
           sandbox->Validate(*settings_.subjects[0], saved->test_case)));
    if (saved->needs_sanitizers) {
      HLOFUZZ_ASSIGN_OR_RETURN(sandbox, triage.Sanitized(target));
    }
    HLOFUZZ_RETURN_IF_ERROR(sandbox->Run(target, saved->test_case).status());
    std::optional<Diagnosis> diagnosis =
        sandbox->Examine(settings_.known, target, saved->test_case);
    if (Interrupted()) return absl::CancelledError("interrupted");
    if (!diagnosis)
      return Invalid("it passes ", target.property->name, " on ",
                     target.subject->name());
    NoteInput(saved->test_case);
    HLOFUZZ_RETURN_IF_ERROR(ChooseOutput(".hlo"));

    const Ledger ledger(settings_, results_, command_.terminal);
    const auto save = [&](const Suspect& suspect, bool is_unreduced) {
      Finding finding = ledger.Describe(suspect);
      finding.reproducer.needs_sanitizers = saved->needs_sanitizers;
      finding.reproducer.is_unreduced = is_unreduced;
      Save(WriteReproducer(finding.reproducer));
      return finding;
    };
    Suspect suspect = {target,
                       saved->test_case,
                       *std::move(diagnosis),
                       {},
                       /*keeps_names=*/true};
    save(suspect, true);
    Settings settings = settings_;
    settings.reduction_time = deadline_ - absl::Now();
    const std::vector<Target> targets = command_.NewPlan().targets;
    Minimizer minimizer(settings, targets, triage.released(), results_,
                        command_.terminal);
    minimizer.OnSmaller([&](const Suspect& smaller) {
      ++results_.cases;
      save(smaller, true);
    });
    const bool complete = minimizer.Minimize(*sandbox, suspect);
    return Conclude(save(suspect, !complete));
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
  bool IsValid(const Case& candidate) const {
    Module module = candidate.module;
    return AdmitSafely(*settings_.subjects[0], module, path_, settings_.limits)
        .ok();
  }

  void NoteInput(const Case& test_case) {
    results_.inputs.push_back(
        {.path = path_, .instructions = test_case.InstructionCount()});
  }

  absl::Status ChooseOutput(const std::string& extension) {
    const fs::path out = settings_.out_folder;
    const bool names_file =
        !IsFolder(out) && out.has_extension() &&
        (out.extension() == extension ||
         IsOneOf(out.extension().string(), {".hlo", ".txt"}));
    const std::string stem = path_ == "-" ? "module" : fs::path(path_).stem();
    output_ =
        names_file ? out : out / absl::StrCat(stem, ".reduced", extension);
    std::error_code absent;
    return fs::equivalent(output_, path_, absent)
               ? Invalid("--out would overwrite it")
               : absl::OkStatus();
  }

  // On the subject that the file names, unless the user names another.
  absl::StatusOr<Target> TargetOf(const Reproducer& saved) const {
    const Property* property = FindFuzzedProperty(saved.property);
    if (property == nullptr)
      return Invalid("no property is named '", saved.property, "'");
    const std::vector<Target> targets =
        TargetsOf(command_.subjects, {property});
    for (const Target& target : targets) {
      if (target.subject->name() == saved.subject) return target;
    }
    if (!command_.flags.subjects.empty() && !targets.empty()) return targets[0];
    return Invalid("no selected subject is named '", saved.subject, "'");
  }

  // That of the module as it is, or else a new one under any generated edits.
  absl::StatusOr<Reproducer> FindFailure() {
    InputResult input = {.path = path_};
    HLOFUZZ_ASSIGN_OR_RETURN(const auto modules,
                             AdmitModules(command_, content_, input));
    HLOFUZZ_ASSIGN_OR_RETURN(const ScratchFolder scratch,
                             ScratchFolder::Create());
    Settings settings = settings_;
    settings.out_folder = scratch.path();
    settings.reduction_time = absl::ZeroDuration();
    settings.fail_fast = true;
    Quiet quiet(command_.terminal);
    for (const bool as_it_is : {true, false}) {
      Results found;
      for (const Module& module : modules) {
        Plan plan = PlanOnModule(command_, module, path_);
        if (plan.targets.empty()) return Invalid(kNoTargets);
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
  std::string output_;
  absl::Status written_;
};

}  // namespace

absl::StatusOr<ExitStatus> ReduceFile(Command& command) {
  command.DropPassesUnlessNamed();
  const std::string& path = command.flags.paths[0];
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
