#include "cli/cli.h"

#include <sched.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "cli/bench.h"
#include "cli/bench_flags.h"
#include "cli/command.h"
#include "cli/overlaid.h"
#include "cli/shared_flags.h"
#include "cli/subcommands.h"
#include "runner/interrupt.h"
#include "subject/own_subjects.h"

namespace hlofuzz {
namespace {

int AvailableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0
             ? std::min(CPU_COUNT(&cores), kMostJobs)
             : 1;
}

std::string VersionText(const Command& command) {
  std::string text = "hlofuzz " HLOFUZZ_VERSION;
  for (const Subject* subject : command.settings.subjects)
    absl::StrAppend(&text, "\n", subject->name(), ": ", subject->description());
  if (!command.HasXla()) text += "\nxla: not in this build";
  return text;
}

}  // namespace

int Main(int argc, char** argv,
         const std::vector<const Subject*>& given_subjects) {
  std::vector<const Subject*> subjects = given_subjects;
  std::ranges::copy(RegisteredSubjects(), std::back_inserter(subjects));
  Command command(argv[0]);
  command.settings = {.subjects = subjects,
                      .jobs = AvailableCores(),
                      .out_folder = kDefaultOut};

  CLI::App app("Finds bugs in the graph machinery of XLA.", "hlofuzz");
  app.require_subcommand(0, 1);
  app.set_version_flag(
      "--version", [&] { return VersionText(command); },
      "Show the version, and the XLA under test");
  app.footer(
      "Examples: hlofuzz run\n          hlofuzz check module.hlo\n          "
      "hlofuzz fuzz --help\n"
      "Exit status: 0 nothing new; 1 a new finding; 2 bad usage or input; 3 a "
      "fault of the harness.");
  const Actions actions = AddSubcommands(app, command);
  BenchFlags bench_flags;
  const CLI::App& bench = AddBenchCommands(app, command.flags, bench_flags);
  // A program with an overlay asks this one what the released XLA does.
  CLI::App& serve = *app.add_subcommand("serve")->group("");
  AddRunningFlags(serve, command, "", "");

  CLI::App& list = *app.add_subcommand(
      "list", "Show subjects, properties and known findings");
  AddSelectionFlags(list, command.flags);
  list.footer("Example: hlofuzz list --property 'schedule-*'");

  std::vector<char*> words(argv, argv + argc);
  TakeGoogleFlags(words, bench_flags);
  try {
    app.parse(words.size(), words.data());
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kNothingNew : kBadUsageOrInput;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return kBadUsageOrInput;
  }
  if (const absl::Status status = command.Prepare(); !status.ok()) {
    command.terminal.PrintError(status.message());
    return kBadUsageOrInput;
  }
  if (list.parsed()) {
    List(command);
    return kNothingNew;
  }
  if (serve.parsed()) {
    Sandbox(subjects, command.settings.limits).Serve();
    return kNothingNew;
  }
  CatchInterrupts();
  // With its output piped to a reader that has gone, a run still saves its
  // files.
  std::signal(SIGPIPE, SIG_IGN);
  if (bench.parsed()) {
    const absl::StatusOr<ExitStatus> status =
        bench_flags.action(command, bench_flags);
    return status.ok() ? *status : command.Fail(status.status());
  }
  if (!command.flags.overlay.empty()) {
    const absl::Status status = EnterOverlay(command, {argv, argv + argc});
    if (!status.ok()) return command.Fail(status);
  }
  for (const auto& [subcommand, action] : actions.with_own_report) {
    if (!subcommand->parsed()) continue;
    const absl::StatusOr<ExitStatus> status = action(command);
    return status.ok() ? *status : command.Fail(status.status());
  }
  const auto chosen = std::ranges::find_if(
      actions.with_results,
      [](const auto& action) { return action.first->parsed(); });
  const absl::Status status = chosen->second(command);
  if (command.overlay) CompareWithRelease(command);
  return command.Finish(status);
}

}  // namespace hlofuzz
