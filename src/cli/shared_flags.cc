#include "cli/shared_flags.h"

#include "cli/flag_kinds.h"

namespace hlofuzz {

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

}  // namespace hlofuzz
