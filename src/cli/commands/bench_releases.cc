// `bench` and `reduce` on whole programs, across releases of jaxlib.

#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/bench_programs.h"
#include "cli/output_files.h"
#include "cli/user_programs.h"
#include "hlo/text/format.h"
#include "timing/releases/slowdown.h"
#include "timing/tables.h"

namespace hlofuzz {
namespace {

// Gives whether there were any.
bool PrintFailures(Command& command, const Subject& side,
                   const timing::Measurements& measured,
                   const std::vector<NamedProgram>& programs) {
  bool has_failed = false;
  for (const NamedProgram& program : programs) {
    for (const auto name_of :
         {timing::RunBenchmarkOf, timing::CompileBenchmarkOf}) {
      const auto series = measured.by_name.find(name_of(program.name));
      if (series == measured.by_name.end() || series->second.error.empty())
        continue;
      command.terminal.PrintEvenIfQuiet(absl::StrCat(
          OneLine(program.user.path, 1000), " fails on jaxlib ", side.version(),
          ": ", OneLine(series->second.error), "\n"));
      has_failed = true;
      break;
    }
  }
  return has_failed;
}

absl::Status ExplainSlowdowns(Command& command, timing::Rounds& rounds) {
  for (const timing::Change& change : rounds.Compare().changes) {
    if (change.time != timing::Change::Time::kSlower) continue;
    command.terminal.ShowProgress("profiling " + change.name);
    const absl::StatusOr<std::string> parts = rounds.Explain(change.name);
    if (absl::IsCancelled(parts.status())) return parts.status();
    command.terminal.Print(
        absl::StrCat("\n", change.name, " is slower",
                     parts.value_or("").empty()
                         ? ", but jaxlib's profiler doesn't show where.\n"
                         : " in:\n" + *parts));
  }
  return absl::OkStatus();
}

std::string DescribeSides(absl::Span<const Subject* const> sides) {
  return sides.size() == 1 ? sides[0]->description()
                           : absl::StrCat("jaxlib ", sides[0]->version(),
                                          " -> ", sides[1]->description());
}

}  // namespace

absl::StatusOr<ExitStatus> BenchReleases(Command& command, BenchFlags& flags) {
  HLOFUZZ_ASSIGN_OR_RETURN(const timing::RoundsPlan plan,
                           PlanRounds(command, flags));
  if (command.flags.paths.empty())
    command.flags.paths = {SharedFile("programs")};
  if (flags.commit.empty())
    flags.commit = "jaxlib " + plan.sides.back()->version();
  HLOFUZZ_ASSIGN_OR_RETURN(auto programs, ReadPrograms(command));
  std::erase_if(programs, [&](const NamedProgram& program) {
    return !plan.selects(timing::CompileBenchmarkOf(program.name)) &&
           !plan.selects(timing::RunBenchmarkOf(program.name));
  });
  if (programs.empty())
    return Invalid("--benchmark_filter matches no benchmark");

  command.terminal.Print(absl::StrCat("Measuring ",
                                      Counted(std::ssize(programs), "program"),
                                      ": ", DescribeSides(plan.sides), ".\n"));
  timing::Rounds rounds(plan);
  bool is_wrong = false;
  for (const NamedProgram& program : programs) {
    HLOFUZZ_ASSIGN_OR_RETURN(CheckedProgram checked,
                             CheckValues(command, program, plan.sides));
    is_wrong |= !checked.errors.back().empty();
    HLOFUZZ_RETURN_IF_ERROR(rounds.Add(
        program.name, std::move(checked.invocation), checked.errors));
  }
  HLOFUZZ_RETURN_IF_ERROR(rounds.Run());

  std::vector<timing::Measurements> sides;
  bool has_failed = false;
  for (size_t side = 0; side < plan.sides.size(); ++side) {
    const timing::Report report = rounds.ReportOf(side);
    const bool is_baseline = side + 1 < plan.sides.size();
    HLOFUZZ_RETURN_IF_ERROR(
        SaveIfNamed(is_baseline ? flags.baseline_out : flags.out, report.json));
    has_failed = PrintFailures(command, *plan.sides[side], report.measurements,
                               programs);
    sides.push_back(report.measurements);
  }
  command.terminal.Print("\n" + timing::DescribeMedians(sides) + "\n");
  ExitStatus status = kNothingNew;
  if (sides.size() == 2) {
    status = JudgeBenchmarks(command, flags, sides[0], sides[1]);
    HLOFUZZ_RETURN_IF_ERROR(ExplainSlowdowns(command, rounds));
  }
  if (is_wrong) {
    command.terminal.Print("'check' finds the cause of a wrong value.\n");
    status = kNewFinding;
  }
  const absl::Status recorded =
      RecordBenchmarks(flags, std::move(sides.back()));
  if (!has_failed) HLOFUZZ_RETURN_IF_ERROR(recorded);
  if (!recorded.ok()) command.terminal.PrintError(recorded.message());
  return has_failed && status == kNothingNew ? kBadUsageOrInput : status;
}

absl::StatusOr<ExitStatus> ReduceSlowdown(Command& command, BenchFlags& flags) {
  HLOFUZZ_ASSIGN_OR_RETURN(const timing::RoundsPlan plan,
                           PlanRounds(command, flags));
  const std::string path = command.flags.paths[0];
  HLOFUZZ_ASSIGN_OR_RETURN(const auto programs, ReadPrograms(command));
  if (programs.size() > 1)
    return Invalid(
        path, ": it holds ", Counted(std::ssize(programs), "program"),
        "; 'bench' says which is slower, and 'reduce' takes that file");
  const absl::StatusOr<std::string> output =
      PathOfReduced(command.settings.out_folder, programs[0].user.path, ".hlo");
  HLOFUZZ_RETURN_IF_ERROR(At(path, output.status()));
  HLOFUZZ_ASSIGN_OR_RETURN(const CheckedProgram checked,
                           CheckValues(command, programs[0], plan.sides));
  for (size_t side : {0, 1}) {
    if (!checked.errors[side].empty())
      return Invalid(path, ": on jaxlib ", plan.sides[side]->version(), " ",
                     checked.errors[side], "; reduce that without --against");
  }

  absl::Status written;
  const auto save = [&](const timing::Slowdown& slowdown) {
    written.Update(WriteFileAtomically(
        *output, absl::StrCat("// ", DescribeSides(plan.sides), ": ",
                              slowdown.figure, " ", slowdown.change, "\n",
                              models::WriteProgram(slowdown.program))));
  };
  const absl::StatusOr<timing::Slowdown> reduced = timing::ReduceSlowdown(
      plan, checked.invocation,
      absl::Now() + command.flags.time.value_or(kTimeOfReduction), save);
  HLOFUZZ_RETURN_IF_ERROR(At(path, reduced.status()));
  HLOFUZZ_RETURN_IF_ERROR(written);
  command.terminal.PrintEvenIfQuiet(absl::StrCat(
      "Reduced ",
      Counted(checked.invocation.program.module.InstructionCount(),
              "instruction"),
      " to ", WithCommas(reduced->program.module.InstructionCount()), " in ",
      OneLine(*output, 1000), ".\n", DescribeSides(plan.sides), ": ",
      reduced->figure, " ", reduced->change, "\n", reduced->parts));
  return Interrupted() ? kInterruptedStatus : kNothingNew;
}

}  // namespace hlofuzz
