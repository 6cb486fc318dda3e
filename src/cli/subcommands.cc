// The command line.

#include <sched.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "cli/bench.h"
#include "cli/bench_flags.h"
#include "cli/cli.h"
#include "cli/command.h"
#include "cli/flag_kinds.h"
#include "cli/overlaid.h"
#include "runner/interrupt.h"
#include "subject/own_subjects.h"

namespace hlofuzz {
namespace {

constexpr int kMostJobs = 256;

int AvailableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0
             ? std::min(CPU_COUNT(&cores), kMostJobs)
             : 1;
}

void AddCorpusFlag(CLI::App& app, Flags& flags) {
  app.add_option("--corpus", flags.corpus,
                 "The folder that holds known/, regression/ and seeds/")
      ->type_name("DIR");
}

void AddSelectionFlags(CLI::App& app, Flags& flags) {
  AddSubjectFlag(app, flags);
  app.add_option("--property", flags.property_globs,
                 "Only these, such as 'schedule-*'")
      ->type_name("GLOB")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option(
         "--passes", flags.passes,
         "Test these, such as algsimp,cse: each alone, and all in this order")
      ->type_name("NAMES")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--pass-command", flags.pass_command,
                 "Test a program that reads HLO text and prints HLO text")
      ->type_name("CMD");
  AddCorpusFlag(app, flags);
}

// Every command that runs cases takes them all, so that one CI script fits.
void AddRunningFlags(CLI::App& app, Command& command, const char* time_help,
                     const char* cases_help) {
  Flags& flags = command.flags;
  Settings& settings = command.settings;
  AddSelectionFlags(app, flags);
  AddNumber(app, "--seed", "Random by default", 0, UINT64_MAX,
            [&](uint64_t n) { flags.seed = n; });
  AddDuration(app, "--time", time_help,
              [&](absl::Duration time) { flags.time = time; });
  AddNumber(app, "--cases", cases_help, 1, INT64_MAX,
            [&](int64_t n) { flags.cases = n; });
  AddNumber(app, "--jobs", "Worker processes; one a core by default", 1,
            kMostJobs, [&](int n) { settings.jobs = n; });
  app.add_flag("--fail-fast", settings.fail_fast,
               "Stop at the first new finding");
  app.add_flag("--no-known", settings.treat_known_as_new,
               "Treat every finding as new");
  app.add_option("--out", settings.out_folder,
                 "Where reproducers and results go")
      ->type_name("DIR")
      ->capture_default_str();
  app.add_option("--json", flags.json, "Also write the results here")
      ->type_name("FILE");
  AddDuration(app, "--case-timeout",
              "Processor time for a small case; 2s by default",
              [&](absl::Duration time) {
                settings.limits.time = time;
                flags.case_timeout = time;
              });
  AddNumber(app, "--memory-limit",
            "Megabytes for a small case; 2048 by default", 16, 1 << 30,
            [&](int64_t megabytes) {
              settings.limits.memory_bytes = megabytes << 20;
            });
}

void AddReportFlags(CLI::App& app, Flags& flags) {
  app.add_option("--junit", flags.junit,
                 "Also write the results for a CI system here")
      ->type_name("FILE");
  app.add_option("--markdown", flags.markdown,
                 "Also write a summary for a pull request here")
      ->type_name("FILE");
}

void AddStrictFlag(CLI::App& app, Flags& flags) {
  app.add_flag("--strict", flags.is_strict,
               "Fail if the runs did, or if a shard is missing");
}

// For the commands that look for new findings.
void AddSearchFlags(CLI::App& app, Command& command) {
  AddReportFlags(app, command.flags);
  app.add_option_function<std::string>(
         "--shard",
         [&](const std::string& text) {
           const std::optional<Shard> shard = Shard::Parse(text);
           if (!shard)
             throw CLI::ValidationError(
                 "--shard", absl::StrCat("expected I/N such as 2/4, with I "
                                         "from 0 or 1 to N, and N up to ",
                                         Shard::kMostShards));
           command.results.shard = *shard;
         },
         "Only this part of the work, as one of N machines")
      ->type_name("I/N");
  app.callback([&] { command.flags.saves_results = true; });
}

void AddFuzzersFlag(CLI::App& app, Flags& flags) {
  app.add_option(
         "--fuzzers", flags.fuzzers,
         "Fuzz targets that are built already; by default they are built")
      ->type_name("DIR");
}

using Action = absl::Status (*)(Command&);
using Actions = std::vector<std::pair<CLI::App*, Action>>;

using OwnAction = absl::StatusOr<ExitStatus> (*)(Command&);
using OwnActions = std::vector<std::pair<CLI::App*, OwnAction>>;

void AddCaseCommands(CLI::App& app, Command& command, Actions& actions) {
  Flags& flags = command.flags;
  CLI::App& run = *app.add_subcommand(
      "run", "Generate cases for every property and subject");
  AddRunningFlags(run, command, "How long; 30s unless --cases is given",
                  "How many in all");
  run.add_flag("--exhaustive", flags.is_exhaustive,
               "Run every small case instead of random ones");
  AddNumber(run, "--exhaustive-size",
            "The same, up to so many instructions; 5 by default", 1,
            Enumeration::kLargestGraph,
            [&](int n) { flags.exhaustive_size = n; });
  run.footer(
      "Example: hlofuzz run --subject xla --property 'domain-*' --time 10s");

  CLI::App& check =
      *app.add_subcommand("check", "Apply the properties to your own modules");
  check
      .add_option("paths", flags.paths,
                  "HLO text or protos, dump folders, or - for standard input")
      ->type_name("PATH")
      ->required();
  AddRunningFlags(check, command,
                  "How long in all; by default, as the modules' sizes suggest",
                  "How many for each module");
  check.footer(
      "Examples: hlofuzz check /tmp/xla_dump\n          hlofuzz check "
      "module.hlo --passes algsimp");

  CLI::App& replay = *app.add_subcommand("replay", "Run saved findings again");
  replay
      .add_option("paths", flags.paths,
                  "Reproducers, libFuzzer's artifacts or folders; the corpus "
                  "by default")
      ->type_name("PATH");
  AddRunningFlags(replay, command, "No effect here", "No effect here");
  AddFuzzersFlag(replay, flags);
  replay
      .add_option(
          "--export", flags.export_format,
          "Also write what fails into --out, as tests for XLA's own suite")
      ->check(CLI::IsMember({"gtest"}));
  replay.callback([&] { flags.replays = true; });
  replay.footer("Example: hlofuzz replay corpus/known/unused-domain.hlo");
  AddSearchFlags(run, command);
  AddSearchFlags(check, command);
  AddReportFlags(replay, flags);
  for (CLI::App* each : {&run, &check, &replay}) AddOverlayFlag(*each, flags);
  actions.insert(actions.end(),
                 {{&run, Run}, {&check, Check}, {&replay, Replay}});
}

void AddReduceCommand(CLI::App& app, Command& command, OwnActions& actions) {
  Flags& flags = command.flags;
  CLI::App& reduce = *app.add_subcommand(
      "reduce", "Shrink a module or a reproducer, and keep its failure");
  reduce.add_option("file", flags.paths, "HLO text, a proto or a reproducer")
      ->type_name("FILE")
      ->required()
      ->expected(1);
  AddRunningFlags(reduce, command, "The deadline; 5m by default",
                  "How many to look for a failure in");
  CLI::Option* script =
      reduce
          .add_option("--script", flags.script,
                      "The test: a command that gets a file's path, and exits "
                      "non-zero while the bug is there")
          ->type_name("CMD");
  reduce
      .add_option("--pattern", flags.pattern,
                  "What the script must print, as for grep -E")
      ->type_name("REGEX")
      ->needs(script);
  AddOverlayFlag(reduce, flags);
  AddFuzzersFlag(reduce, flags);
  reduce.footer(
      "Example: hlofuzz reduce dump.hlo --script 'hlo-opt --passes=cse' "
      "--pattern 'Check failed'");
  actions.emplace_back(&reduce, ReduceFile);
}

void AddScoreCommands(CLI::App& app, Command& command, OwnActions& actions) {
  Flags& flags = command.flags;
  CLI::App& mutate = *app.add_subcommand(
      "mutate", "Seed faults into the subjects, and see which a run catches");
  mutate
      .add_option("faults", flags.paths,
                  "Such as 'hlo_schedule-*'; all by default")
      ->type_name("GLOB");
  AddRunningFlags(mutate, command,
                  "For each fault; 10s unless --cases is given",
                  "How many for each fault");
  AddNumber(mutate, "--sample", "Only so many faults, chosen by the seed", 1,
            INT32_MAX, [&](size_t n) { flags.sample = n; });
  mutate.add_flag("--list", flags.lists_only, "Only show the faults");
  mutate.add_flag("--equivalent", flags.runs_equivalent,
                  "Also run those that are listed as equivalent");
  mutate.footer("Example: hlofuzz mutate --subject xla --sample 10");

  CLI::App& coverage = *app.add_subcommand(
      "coverage", "Show the lines, branches and features that a run reaches");
  AddRunningFlags(coverage, command, "How long; 30s unless --cases is given",
                  "How many in all");
  AddReportFlags(coverage, flags);
  coverage.footer("Example: hlofuzz coverage --subject xla --time 10s");
  actions.insert(actions.end(), {{&mutate, Mutate}, {&coverage, Coverage}});
}

void AddFuzzCommands(CLI::App& app, Command& command, Actions& actions) {
  Flags& flags = command.flags;
  CLI::App& fuzz = *app.add_subcommand(
      "fuzz", "Run libFuzzer campaigns and triage what they find");
  fuzz.add_option("targets", flags.paths,
                  "Such as proto-load or 'xla-domain-*'; all by default")
      ->type_name("TARGET");
  AddRunningFlags(fuzz, command, "How long in all; 2m unless --cases is given",
                  "How many inputs for each target");
  AddSearchFlags(fuzz, command);
  AddFuzzersFlag(fuzz, flags);
  AddOverlayFlag(fuzz, flags);
  fuzz.add_flag("--bytes-only", flags.mutates_bytes_only,
                "Use only libFuzzer's own mutations, for comparison");
  fuzz.footer(
      "Example: hlofuzz fuzz proto-load text-parse --subject xla --time 5m");

  CLI::App& corpus = *app.add_subcommand(
      "corpus", "Maintain the fuzzers' seeds, and combine shards");
  corpus.footer(
      "Example: hlofuzz corpus merge hlofuzz-out && hlofuzz corpus prune");
  corpus.require_subcommand(1);
  CLI::App& merge =
      *corpus.add_subcommand("merge",
                             "Add the inputs that reach new code to the seeds, "
                             "and gather the findings in --out");
  merge
      .add_option("paths", flags.paths,
                  "Folders of campaigns or shards, other corpora, or HLO; "
                  "--out by default")
      ->type_name("PATH");
  AddReportFlags(merge, flags);
  AddStrictFlag(merge, flags);
  merge.footer("Example: hlofuzz corpus merge shard-1 shard-2 --out merged");
  CLI::App& prune = *corpus.add_subcommand(
      "prune", "Remove the seeds that reach nothing that the others don't");
  prune.footer("Example: hlofuzz corpus prune --property proto-load");
  for (CLI::App* change : {&merge, &prune}) {
    AddRunningFlags(*change, command, "No effect here", "No effect here");
    AddFuzzersFlag(*change, flags);
  }
  actions.insert(actions.end(),
                 {{&fuzz, Fuzz}, {&merge, MergeCorpus}, {&prune, PruneCorpus}});
}

void AddReportCommand(CLI::App& app, Command& command, OwnActions& actions) {
  Flags& flags = command.flags;
  CLI::App& report = *app.add_subcommand(
      "report", "Show the results of runs or shards as one HTML page");
  report
      .add_option("paths", flags.paths,
                  "Their --out folders or --json files; --out by default")
      ->type_name("PATH");
  report
      .add_option("--out", command.settings.out_folder,
                  "The folder for report.html, or the page's own path")
      ->type_name("DIR")
      ->capture_default_str();
  report.add_option("--html", flags.html, "Write the page here instead")
      ->type_name("FILE");
  report
      .add_option("--history", flags.history,
                  "Benchmarks to chart, from 'bench --history'")
      ->type_name("FILE");
  report.add_option("--json", flags.json, "Also write the merged results here")
      ->type_name("FILE");
  AddReportFlags(report, flags);
  AddStrictFlag(report, flags);
  AddCorpusFlag(report, flags);
  report.footer(
      "Examples: hlofuzz report\n          hlofuzz report shards/ --history "
      "history.jsonl --html nightly.html");
  actions.emplace_back(&report, Report);
}

std::string VersionText(const std::vector<const Subject*>& subjects) {
  std::string text = "hlofuzz " HLOFUZZ_VERSION;
  for (const Subject* subject : subjects)
    absl::StrAppend(&text, "\n", subject->name(), ": ", subject->description());
  if (std::ranges::count(subjects, "xla", &Subject::name) == 0)
    text += "\nxla: not in this build";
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
      "--version", [&] { return VersionText(subjects); },
      "Show the version, and the XLA under test");
  app.footer(
      "Examples: hlofuzz run\n          hlofuzz check module.hlo\n          "
      "hlofuzz fuzz --help\n"
      "Exit status: 0 nothing new; 1 a new finding; 2 bad usage or input; 3 a "
      "fault of the harness.");
  Actions actions;
  OwnActions own_actions;
  AddCaseCommands(app, command, actions);
  AddReduceCommand(app, command, own_actions);
  AddFuzzCommands(app, command, actions);
  AddScoreCommands(app, command, own_actions);
  AddReportCommand(app, command, own_actions);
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
  for (const auto& [subcommand, action] : own_actions) {
    if (!subcommand->parsed()) continue;
    const absl::StatusOr<ExitStatus> status = action(command);
    return status.ok() ? *status : command.Fail(status.status());
  }
  const auto chosen = std::ranges::find_if(
      actions, [](const auto& action) { return action.first->parsed(); });
  const absl::Status status = chosen->second(command);
  if (command.overlay) CompareWithRelease(command);
  return command.Finish(status);
}

}  // namespace hlofuzz
