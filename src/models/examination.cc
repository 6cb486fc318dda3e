#include "models/examination.h"

#include <set>

#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/dump/source_lines.h"
#include "models/advice.h"
#include "models/dump.h"
#include "models/handover.h"
#include "models/operations.h"
#include "properties/compile/check.h"
#include "runner/campaign/recorder.h"
#include "subject/snapshots.h"

namespace hlofuzz::models {

namespace {

using enum ProgramVerdict::Kind;

// A program that is judged so quickly gets a second set of drawn arguments.
constexpr double kStepsOfSmallProgram = 2e7;

// Of the results' arrays, by a sample of each.
double ShareThatIsFinite(absl::Span<const Computed> results) {
  constexpr int64_t kSampled = 101;
  double finite = 0;
  for (const Computed& result : results) {
    const int64_t size = result.array.shape().size();
    for (int64_t i = 0; i < kSampled; ++i)
      finite += size == 0 ||
                std::isfinite(std::abs(result.array.at(size * i / kSampled)));
  }
  return results.empty()
             ? 1
             : finite / kSampled / static_cast<double>(results.size());
}

}  // namespace

Examination::Examination(const UserProgram& user, const Subject& subject,
                         absl::Time deadline, const Settings& settings,
                         Results& results, Observer& observer)
    : user_(user),
      subject_(subject),
      deadline_(deadline),
      settings_(settings),
      results_(results),
      observer_(observer),
      progress_([this](absl::string_view activity) {
        observer_.OnProgress(results_,
                             absl::StrCat(user_.path, ": ", activity));
      }),
      runner_(subject.Need<FrontEnd>(), deadline, progress_),
      sandbox_(settings.subjects, settings.limits),
      verdict_{.path = user.path,
               .subject = FamilyOf(subject.name()),
               .release = subject.version(),
               .arguments = user.source_of_arguments} {}

Invocation Examination::InvocationOf(Style style) const {
  const auto& given = user_.arguments;
  Invocation invocation = {user_.program};
  const size_t count = ParameterShapesOf(user_.program.module).size();
  if (given.size() == count &&
      std::ranges::all_of(given, &std::optional<PackedArray>::has_value)) {
    for (const auto& argument : given)
      invocation.arguments.push_back(*argument);
    return invocation;
  }
  invocation.arguments =
      DrawArguments(user_.program.module, style, results_.seed);
  for (size_t i = 0; i < given.size(); ++i)
    invocation.arguments[i] = given[i].value_or(invocation.arguments[i]);
  return invocation;
}

absl::StatusOr<Judgement> Examination::JudgeOnSomeArguments() {
  constexpr double kEnoughFinite = 0.9;
  invocation_ = InvocationOf(Style::kUsual);
  if (!user_.source_of_arguments.empty()) return Judge(runner_, invocation_);
  const auto finite_share = [&](const Invocation& invocation) {
    runner_.Report("compiling");
    const auto results = runner_.Results(invocation);
    return results.ok() ? ShareThatIsFinite(*results) : 1;
  };
  double finite = finite_share(invocation_);
  if (finite < kEnoughFinite) {
    Invocation positive = InvocationOf(Style::kPositive);
    if (const double more = finite_share(positive); more > finite) {
      finite = more;
      invocation_ = std::move(positive);
    }
  }
  HLOFUZZ_ASSIGN_OR_RETURN(Judgement judgement, Judge(runner_, invocation_));
  if (judgement.fault) return judgement;
  if (finite < 1 - kEnoughFinite)
    return Skip(
        "its results are NaN or infinite on generated arguments; --args gives "
        "it "
        "yours");
  if (StepsOf(user_.program.module) > kStepsOfSmallProgram) return judgement;
  // On these a wrong value is still one, whatever else they leave unjudged.
  Invocation coarse = InvocationOf(Style::kCoarse);
  if (finite_share(coarse) < kEnoughFinite) return judgement;
  absl::StatusOr<Judgement> second = Judge(runner_, coarse);
  if (!second.ok() || !second->fault) return judgement;
  invocation_ = std::move(coarse);
  return second;
}

std::optional<FailingCase> Examination::FindFailure() {
  absl::StatusOr<Judgement> judgement = JudgeOnSomeArguments();
  if (!judgement.ok()) {
    verdict_.reason = std::string(judgement.status().message());
    return std::nullopt;
  }
  verdict_.judged = judgement->judged;
  verdict_.instructions = judgement->instructions;
  verdict_.judged_instructions = judgement->judged_instructions;
  verdict_.stand_ins = user_.program.stand_ins;
  verdict_.reason =
      judgement->doubt.empty() ? judgement->reason : judgement->doubt;
  verdict_.kind = judgement->IsRight() ? kRight : kNotJudged;
  if (!judgement->fault) return std::nullopt;

  fault_ = Narrow(runner_, *std::move(judgement->fault));
  const Failure& failure = fault_->failure;
  std::optional<FailingCase> failing =
      HandOver(runner_, *fault_, subject_, settings_, sandbox_);
  const bool is_value = failure.rule == kWrongCompiledValue.id;
  if (!failing && !is_value) {
    // Only the properties can tell a crash from a program that is invalid.
    fault_.reset();
    verdict_.kind = kNotJudged;
    verdict_.reason =
        "the compiler fails on it: " + OneLine(failure.actual, 300);
    return std::nullopt;
  }
  verdict_.kind = kWrong;
  verdict_.reason.clear();
  verdict_.difference =
      is_value ? absl::StrCat(
                     failure.actual, ", and should be ",
                     failure.expected.substr(failure.expected.find(" is ") + 4))
               : "the compiler fails with " + OneLine(failure.actual, 200);
  verdict_.source_line =
      SourceLineOf(fault_->invocation.program.module, failure);
  return failing;
}

// That of the last instruction that the pass has rewritten, or else of the last
// that is more than a view.
std::string Examination::SourceLineOf(const Module& part,
                                      const Failure& failure) const {
  const Module& whole = user_.program.module;
  const std::vector<std::string> lines = SourceLinesOf(whole, user_.path);
  absl::flat_hash_map<absl::string_view, InstructionId> ids;
  for (InstructionId id = 0; id < std::ssize(lines); ++id)
    ids[whole[id].name] = id;
  const std::set<absl::string_view> rewritten =
      absl::StrSplit(failure.rewritten, ' ');
  std::pair<int, std::string> best;
  for (const Instruction& instruction : part.instructions) {
    const auto found = ids.find(instruction.name);
    if (found == ids.end() || lines[found->second].empty() ||
        instruction.opcode != whole[found->second].opcode ||
        instruction.operands.empty())
      continue;
    const bool computes =
        !IsView(instruction) &&
        !IsOneOf(instruction.opcode, {"get-tuple-element", "tuple"});
    const int rank = 2 * computes + rewritten.contains(instruction.opcode);
    if (rank >= best.first) best = {rank, lines[found->second]};
  }
  return best.second;
}

void Examination::RecordFinding(FailingCase failing) {
  Settings settings = settings_;
  settings.reduction_time =
      std::min(settings.reduction_time, runner_.time_left() / 2);
  const std::vector<Target> targets = {failing.target};
  const bool is_complete =
      Minimizer(settings, targets, sandbox_, results_, observer_)
          .Minimize(sandbox_, failing);
  const Failure failure = failing.diagnosis.failure;
  if (const std::string line = SourceLineOf(failing.test_case.module, failure);
      !line.empty())
    verdict_.source_line = line;
  verdict_.stage = failure.stage;
  if (const KnownDefect* defect = failing.diagnosis.defect)
    verdict_.listed_as_absent_from = defect->absent_from;

  Recorder recorder(settings_, results_, observer_, user_.path);
  Finding finding = recorder.Describe(std::move(failing));
  verdict_.finding = finding.id;
  if (!is_complete)
    finding.note = "its reduction was cut short; 'reduce' goes on with it";
  if (Finding* seen = recorder.FindingNamed(finding.id);
      seen != nullptr && !seen->is_listed_example)
    return recorder.Count(*seen, 1);
  recorder.Record(std::move(finding), 1);
}

void Examination::RecordWithoutCase(const std::string& id, Failure failure,
                                    std::string note) {
  verdict_.kind = kWrong;
  verdict_.finding = id;
  verdict_.stage = failure.stage;
  Recorder recorder(settings_, results_, observer_, user_.path);
  if (Finding* seen = recorder.FindingNamed(id))
    return recorder.Count(*seen, 1);
  Finding finding = {
      .id = id,
      .reproducer =
          {.property =
               CompilerTargetOf(subject_, user_.program.module).property->name,
           .failure = std::move(failure)},
      .note = std::move(note)};
  finding.reproducer.SetSubject(subject_);
  recorder.Record(std::move(finding), 1);
}

ProgramVerdict Examination::Run(
    absl::Span<const std::shared_ptr<const Subject>> others) {
  if (std::optional<FailingCase> failing = FindFailure()) {
    RecordFinding(*std::move(failing));
  } else if (fault_) {
    RecordWithoutCase(subject_.name() + "-program-wrong-value", fault_->failure,
                      "no program that is small enough to save shows it");
  } else if (Verdict wrong =
                 runner_.MustStop()
                     ? kPassed
                     : FindWrongStage(invocation_,
                                      ReadSnapshots(user_.dump)
                                          .value_or(std::vector<Snapshot>()))) {
    verdict_.is_of_dump = true;
    verdict_.difference =
        absl::StrCat(wrong->actual.substr(wrong->actual.find(", ") + 2),
                     ", where ", wrong->expected);
    RecordWithoutCase(
        absl::StrCat("dump-", wrong->stage, "-wrong-value"), *wrong,
        "it shows in the dump's own stages, and not on this release");
  }
  if (fault_) {
    progress_("trying other releases");
    for (const auto& other : others)
      TryOnRelease(*fault_, *other, deadline_, verdict_);
    verdict_.workaround =
        FindWorkaround(invocation_, *fault_, verdict_.stage,
                       subject_.Need<FrontEnd>(), deadline_, progress_);
  }
  return verdict_;
}

}  // namespace hlofuzz::models
