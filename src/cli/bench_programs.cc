#include "cli/bench_programs.h"

#include <set>

#include "absl/strings/match.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/bench_flags.h"
#include "cli/user_programs.h"
#include "hlo/dump/names.h"
#include "subject/jaxlib.h"
#include "subject/origin.h"

namespace hlofuzz {
namespace {

// For each program on each side, unless --time says otherwise.
constexpr absl::Duration kTimeOfValueCheck = absl::Minutes(1);

bool NamesJaxlib(const std::string& name) { return FamilyOf(name) == kJaxlib; }

absl::StatusOr<const Subject*> BaselineOf(Command& command,
                                          const std::string& against) {
  JaxlibOptions options;
  (NamesJaxlib(against) ? options.name : options.python) = against;
  if (!command.flags.device.empty()) options.device = command.flags.device;
  const auto baseline = NewJaxlibSubject(options);
  HLOFUZZ_RETURN_IF_ERROR(
      At("--against takes jaxlib@RELEASE or a Python here", baseline.status()));
  return command.external_subjects.emplace_back(*baseline).get();
}

// "jit_step" for "module_0006.jit_step.before_optimizations.txt", whose number
// changes with the script.
std::string StemOfProgram(const std::filesystem::path& path) {
  if (!CompilationOf(path)) return path;
  std::string name =
      (path.filename() == "module.mlir" ? path.parent_path() : path).filename();
  name.erase(0, name.find('.') + 1);
  return name.substr(0, name.find(".before_optimizations")) + ".hlo";
}

absl::StatusOr<std::vector<models::UserProgram>> ProgramsIn(
    Command& command, const std::string& path) {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string content, ReadFile(path));
  InputResult input = {.path = path};
  HLOFUZZ_ASSIGN_OR_RETURN(const auto modules,
                           ReadUserFile(command, content, input));
  std::vector<models::UserProgram> programs;
  for (const UserModule& module : modules) {
    HLOFUZZ_ASSIGN_OR_RETURN(models::UserProgram program,
                             ProgramOf(command, module, content, path));
    programs.push_back(std::move(program));
  }
  return programs;
}

}  // namespace

bool MeasuresJaxlib(const Flags& common, const BenchFlags& flags) {
  return NamesJaxlib(flags.against) || !common.python.empty() ||
         !common.device.empty() ||
         std::ranges::any_of(common.subjects, NamesJaxlib);
}

void SortOutSides(Flags& common, BenchFlags& flags) {
  if (!MeasuresJaxlib(common, flags)) return;
  if (common.subjects.empty()) common.subjects = {kJaxlib};
  if (flags.against == kJaxlib && !common.python.empty() &&
      std::ranges::count(common.subjects, kJaxlib) == 0)
    flags.against = std::exchange(common.python, "");
}

absl::StatusOr<timing::RoundsPlan> PlanRounds(Command& command,
                                              const BenchFlags& flags) {
  if (command.subjects.size() != 1 || !Offers<FrontEnd>(*command.subjects[0]) ||
      !command.flags.overlay.empty())
    return Invalid(
        "jaxlib is measured alone: give one release as --subject, and the "
        "other as --against");
  HLOFUZZ_ASSIGN_OR_RETURN(GoogleFlags google, ReadGoogleFlags(flags.google));
  timing::RoundsPlan plan = {.sides = command.subjects,
                             .clock = flags.clock,
                             .thresholds = flags.thresholds,
                             .selects = std::move(google.selects)};
  plan.rounds = google.repetitions.value_or(plan.rounds);
  plan.least_time = google.least_time.value_or(plan.least_time);
  plan.on_progress = [&command](absl::string_view line) {
    command.terminal.ShowProgress(std::string(line));
  };
  if (!flags.against.empty()) {
    HLOFUZZ_ASSIGN_OR_RETURN(const Subject* baseline,
                             BaselineOf(command, flags.against));
    plan.sides.insert(plan.sides.begin(), baseline);
  }
  for (const Subject* side : plan.sides) {
    HLOFUZZ_RETURN_IF_ERROR(side->Need<External>().SetUp());
    // No known finding excuses a wrong value here, so none is tried.
    command.set_up[side] = absl::OkStatus();
  }
  return plan;
}

absl::StatusOr<std::vector<NamedProgram>> ReadPrograms(Command& command) {
  const std::vector<std::string>& paths = command.flags.paths;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto files, UserFiles(command));
  std::vector<NamedProgram> programs;
  std::set<std::string> names, compilations;
  for (const std::string& path : files) {
    const bool is_named = std::ranges::count(paths, path) > 0;
    const std::optional<DumpName> dump = CompilationOf(path);
    if (!is_named &&
        (!MayBeProgram(path) || (dump && compilations.contains(dump->program))))
      continue;
    command.terminal.ShowProgress("reading " + OneLine(path));
    auto read = ProgramsIn(command, path);
    if (IsSkip(read.status())) {
      const std::string why = absl::StrCat(
          path, ": it cannot be measured: ", read.status().message());
      if (is_named) return Invalid(why);
      command.terminal.PrintError(why);
      continue;
    }
    if (absl::IsNotFound(read.status()) && !is_named) continue;
    HLOFUZZ_RETURN_IF_ERROR(read.status());
    if (dump) compilations.insert(dump->program);
    for (models::UserProgram& program : *read)
      programs.push_back(
          {BenchmarkNameOf(StemOfProgram(path), names), std::move(program)});
  }
  if (programs.empty()) return Invalid(paths[0], ": it holds no program");
  return programs;
}

absl::StatusOr<CheckedProgram> CheckValues(
    Command& command, const NamedProgram& program,
    absl::Span<const Subject* const> sides) {
  CheckedProgram checked;
  for (const Subject* side : sides) {
    // Both sides may have one name.
    const Settings settings = {.subjects = {side},
                               .limits = command.settings.limits};
    ProgressOnly progress(command.terminal);
    models::Examination examination(
        program.user, *side,
        absl::Now() + command.flags.time.value_or(kTimeOfValueCheck), settings,
        command.results, progress);
    examination.FindFailure();
    if (Interrupted()) return absl::CancelledError("interrupted");
    const ProgramVerdict& verdict = examination.verdict();
    const bool is_wrong = verdict.kind == ProgramVerdict::Kind::kWrong;
    checked.errors.push_back(is_wrong ? "it is wrong: " + verdict.difference
                                      : "");
    if (verdict.kind == ProgramVerdict::Kind::kNotJudged)
      command.terminal.Print(absl::StrCat(
          "The values of ", program.name, " were not judged on jaxlib ",
          side->version(), ": ", OneLine(verdict.reason), ".\n"));
    checked.invocation = examination.invocation();
  }
  return checked;
}

}  // namespace hlofuzz
