#include "cli/cli.h"

#include <sched.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/status.h"
#include "cli/bench.h"
#include "cli/bench_flags.h"
#include "cli/command.h"
#include "cli/known_list.h"
#include "cli/output_files.h"
#include "cli/overlaid.h"
#include "cli/shared_flags.h"
#include "cli/subcommands.h"
#include "subject/jaxlib.h"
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
  return absl::StrCat(text, "\n", kJaxlib, ": ", kPinnedJaxlib);
}

// What kind of command it is shows in the flags that it has.
void NoteKindOfCommand(const CLI::App& app, Flags& flags) {
  for (const CLI::App* chosen = &app; !chosen->get_subcommands().empty();) {
    chosen = chosen->get_subcommands()[0];
    const auto has = [&](const char* flag) {
      return chosen->get_option_no_throw(flag) != nullptr;
    };
    flags.saves_results |= has("--shard");
    flags.merges_results |= has("--strict");
    flags.takes_external_subjects |= has("--python");
  }
}

// After a mistake in one flag, CLI11 has stored only some of the others.
void TakeOutputFlags(const CLI::App& app, Command& command) {
  Flags& flags = command.flags;
  for (const CLI::App* chosen : app.get_subcommands()) {
    std::string shard;
    for (const auto& [name, value] : {std::pair{"--json", &flags.json},
                                      {"--junit", &flags.junit},
                                      {"--markdown", &flags.markdown},
                                      {"--out", &command.settings.out_folder},
                                      {"--shard", &shard}}) {
      const CLI::Option* option = chosen->get_option_no_throw(name);
      if (option != nullptr && !option->results().empty())
        *value = option->results().back();
    }
    command.results.shard = Shard::Parse(shard).value_or(Shard());
  }
}

absl::Status ClaimOutputs(Command& command, const BenchFlags& bench,
                          const std::string& state) {
  std::vector<OutputFile> outputs = OutputFilesOf(command);
  outputs.insert(outputs.end(), {{"--out", bench.out},
                                 {"--baseline-out", bench.baseline_out},
                                 {"--history", bench.history}});
  HLOFUZZ_RETURN_IF_ERROR(CheckOutputFiles(command, outputs));
  command.terminal.style.leaves_standard_output =
      std::ranges::count(outputs, "-", &OutputFile::path) > 0;
  command.results.selection = SelectionOf(command.flags);
  MarkUnfinished(command, state);
  return absl::OkStatus();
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

  CLI::App app("Finds bugs in XLA.", "hlofuzz");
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
  AddJaxlibFlags(list, command.flags);
  AddVerbosityFlags(list, command.terminal);
  list.add_option("--json", command.flags.json,
                  "As JSON, on standard output or in this file")
      ->type_name("[FILE]")
      ->expected(0, 1);
  list.footer("Example: hlofuzz list --property 'schedule-*'");

  std::vector<char*> words(argv, argv + argc);
  TakeGoogleFlags(words, bench_flags);
  try {
    app.parse(words.size(), words.data());
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return kNothingNew;
    NoteKindOfCommand(app, command.flags);
    TakeOutputFlags(app, command);
    ClaimOutputs(command, bench_flags,
                 absl::StrCat("the run didn't start: ", error.what()))
        .IgnoreError();
    return kBadUsageOrInput;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return kBadUsageOrInput;
  }
  NoteKindOfCommand(app, command.flags);
  if (!list.parsed()) {
    const absl::Status claimed =
        ClaimOutputs(command, bench_flags,
                     "the run didn't finish: it was killed, or is still going");
    if (!claimed.ok()) return command.Fail(claimed);
  }
  if (const absl::Status status = command.Prepare(); !status.ok()) {
    if (!list.parsed())
      MarkUnfinished(command,
                     absl::StrCat("the run didn't start: ", status.message()));
    command.terminal.PrintError(status.message());
    return kBadUsageOrInput;
  }
  if (list.parsed()) {
    if (list.count("--json") == 0) {
      List(command);
      return kNothingNew;
    }
    if (command.flags.json.empty()) command.flags.json = "-";
    absl::Status written = CheckOutputFiles(command, OutputFilesOf(command));
    if (written.ok())
      written = WriteFileAtomically(command.flags.json, ListAsJson(command));
    return written.ok() ? kNothingNew : command.Fail(written);
  }
  if (serve.parsed()) {
    Sandbox(command.settings.subjects, command.settings.limits).Serve();
    return kNothingNew;
  }
  CatchInterrupts();
  // With its output piped to a reader that has gone, a run still saves its
  // files.
  std::signal(SIGPIPE, SIG_IGN);
  if (bench.parsed() || bench_flags.action == ReduceSlowdown) {
    const absl::StatusOr<ExitStatus> status =
        bench_flags.action(command, bench_flags);
    return status.ok() ? *status : command.Fail(status.status());
  }
  if (!command.flags.overlay.empty()) {
    const absl::Status status = EnterOverlay(command, {argv, argv + argc});
    if (!status.ok()) return command.Fail(status);
  }
  if (const absl::Status status = SettleKnown(command); !status.ok())
    return command.Fail(status);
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
