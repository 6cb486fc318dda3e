#include "cli/subcommands.h"

#include "cli/flag_kinds.h"
#include "cli/shared_flags.h"

namespace hlofuzz {
namespace {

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

  CLI::App& check = *app.add_subcommand(
      "check", "Say whether XLA compiles your programs correctly");
  check
      .add_option("paths", flags.paths,
                  "StableHLO, HLO, dump folders, or - for standard input")
      ->type_name("PATH")
      ->required();
  AddRunningFlags(check, command,
                  "How long in all; by default, as the modules' sizes suggest",
                  "How many for each module");
  AddArgumentsFlag(check, flags);
  AddExportFlag(check, flags);
  check.add_flag("--fail-on-known", flags.fails_on_known,
                 "Exit 1 also if a listed defect breaks your program");
  check.footer(
      "Examples: hlofuzz check model.mlir --args model.npz\n          hlofuzz "
      "check /tmp/xla_dump\n          hlofuzz check "
      "module.hlo --passes algsimp");

  CLI::App& replay = *app.add_subcommand("replay", "Run saved findings again");
  replay
      .add_option("paths", flags.paths,
                  "Reproducers, libFuzzer's artifacts or folders; the corpus "
                  "by default")
      ->type_name("PATH");
  AddRunningFlags(replay, command, nullptr, nullptr);
  AddFuzzersFlag(replay, flags);
  AddExportFlag(replay, flags);
  replay.callback([&] { flags.replays = true; });
  replay.footer("Example: hlofuzz replay corpus/known/unused-domain.hlo");
  AddSearchFlags(run, command);
  AddSearchFlags(check, command);
  AddReportFlags(replay, flags);
  for (CLI::App* each : {&run, &check, &replay}) {
    AddOverlayFlag(*each, flags);
    AddJaxlibFlags(*each, flags);
  }
  actions.with_results.insert(
      actions.with_results.end(),
      {{&run, Run}, {&check, Check}, {&replay, Replay}});
}

void AddReduceCommand(CLI::App& app, Command& command, Actions& actions) {
  Flags& flags = command.flags;
  CLI::App& reduce = *app.add_subcommand(
      "reduce", "Shrink a module or a reproducer, and keep its failure");
  reduce
      .add_option("file", flags.paths,
                  "StableHLO, HLO, a dump folder or a reproducer")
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
  AddJaxlibFlags(reduce, flags);
  AddArgumentsFlag(reduce, flags);
  AddExportFlag(reduce, flags);
  reduce.footer(
      "Example: hlofuzz reduce dump.hlo --script 'hlo-opt --passes=algsimp' "
      "--pattern 'Check failed'");
  actions.with_own_report.emplace_back(&reduce, ReduceFile);
}

void AddEvalCommand(CLI::App& app, Command& command, Actions& actions) {
  CLI::App& eval = *app.add_subcommand(
      "eval",
      "Print a module's results, by the reference interpreter or by --subject");
  eval.add_option("paths", command.flags.paths,
                  "StableHLO, HLO, folders, or - for standard input")
      ->type_name("PATH")
      ->required();
  AddRunningFlags(eval, command, nullptr, nullptr);
  AddJaxlibFlags(eval, command.flags);
  AddArgumentsFlag(eval, command.flags);
  eval.get_option("--seed")->description(
      "For the missing arguments; 0 by default");
  eval.get_option("--subject")
      ->description("Ask this one instead of the reference");
  for (const char* idle :
       {"--passes", "--pass-command", "--property", "--fail-fast", "--no-known",
        "--known", "--corpus", "--jobs"}) {
    if (CLI::Option* option = eval.get_option_no_throw(idle)) option->group("");
  }
  eval.callback([&] { command.flags.saves_results = true; });
  eval.footer(
      "Examples: hlofuzz eval module.hlo\n          hlofuzz eval module.hlo "
      "--subject xla --json results.json");
  actions.with_own_report.emplace_back(&eval, Eval);
}

void AddAcceptCommand(CLI::App& app, Command& command, Actions& actions) {
  Flags& flags = command.flags;
  CLI::App& accept = *app.add_subcommand(
      "accept", "List findings as known, so that runs stay green on them");
  accept.add_option("files", flags.paths, "Their reproducers")
      ->type_name("FILE")
      ->required();
  AddRunningFlags(accept, command, nullptr, nullptr);
  AddFuzzersFlag(accept, flags);
  AddJaxlibFlags(accept, flags);
  accept.callback([&] { flags.replays = flags.adds_known = true; });
  accept.footer(
      "Example: hlofuzz accept hlofuzz-out/*.hlo && git add hlofuzz-known");
  actions.with_own_report.emplace_back(&accept, Accept);
}

void AddScoreCommands(CLI::App& app, Command& command, Actions& actions) {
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
  actions.with_own_report.insert(actions.with_own_report.end(),
                                 {{&mutate, Mutate}, {&coverage, Coverage}});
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
  AddJaxlibFlags(fuzz, flags);
  fuzz.add_flag("--bytes-only", flags.mutates_bytes_only,
                "Use only libFuzzer's own mutations, for comparison");
  fuzz.footer(
      "Examples: hlofuzz fuzz proto-load text-parse --subject xla --time 5m\n  "
      "        hlofuzz fuzz --subject jaxlib --time 20m");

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
    AddRunningFlags(*change, command, nullptr, nullptr);
    AddFuzzersFlag(*change, flags);
    AddJaxlibFlags(*change, flags);
  }
  actions.with_results.insert(
      actions.with_results.end(),
      {{&fuzz, Fuzz}, {&merge, MergeCorpus}, {&prune, PruneCorpus}});
}

void AddReportCommand(CLI::App& app, Command& command, Actions& actions) {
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
  AddVerbosityFlags(report, command.terminal);
  report.footer(
      "Examples: hlofuzz report\n          hlofuzz report shards/ --history "
      "history.jsonl --html nightly.html");
  actions.with_own_report.emplace_back(&report, Report);
}

}  // namespace

Actions AddSubcommands(CLI::App& app, Command& command) {
  Actions actions;
  AddCaseCommands(app, command, actions);
  AddReduceCommand(app, command, actions);
  AddEvalCommand(app, command, actions);
  AddAcceptCommand(app, command, actions);
  AddFuzzCommands(app, command, actions);
  AddScoreCommands(app, command, actions);
  AddReportCommand(app, command, actions);
  return actions;
}

}  // namespace hlofuzz
