#include "cli/shared_flags.h"

#include "cli/flag_kinds.h"

namespace hlofuzz {

void AddCorpusFlag(CLI::App& app, Flags& flags) {
  app.add_option("--corpus", flags.corpus,
                 "The folder that holds known/, regression/ and seeds/")
      ->type_name("DIR");
  app.add_option(
         "--known", flags.known,
         "Your own known findings; hlofuzz-known by default, if it exists")
      ->type_name("DIR");
}

void AddSelectionFlags(CLI::App& app, Flags& flags) {
  AddSubjectFlag(app, flags);
  app.add_option("--property", flags.property_globs,
                 "Only these, such as 'schedule-*'")
      ->type_name("GLOB")
      ->delimiter(',')
      ->allow_extra_args(false);
  for (const Component* component : AllComponents()) {
    for (const ComponentOption& option : component->options) {
      CLI::Option& added = *app.add_option_function<std::vector<std::string>>(
                                   option.flag,
                                   [&flags, &option](const auto& values) {
                                     flags.options[option.flag] = values;
                                   },
                                   option.help)
                                ->type_name(option.value_name)
                                ->allow_extra_args(false);
      option.is_list ? added.delimiter(',') : added.expected(1);
    }
  }
  AddCorpusFlag(app, flags);
}

void AddRunningFlags(CLI::App& app, Command& command, const char* time_help,
                     const char* cases_help) {
  Flags& flags = command.flags;
  Settings& settings = command.settings;
  AddSelectionFlags(app, flags);
  AddNumber(app, "--seed", "Random by default", 0, UINT64_MAX,
            [&](uint64_t n) { flags.seed = n; });
  AddDuration(app, "--time", time_help ? time_help : "",
              [&](absl::Duration time) { flags.time = time; });
  AddNumber(app, "--cases", cases_help ? cases_help : "", 1, INT64_MAX,
            [&](int64_t n) { flags.cases = n; });
  AddNumber(app, "--jobs", "Worker processes; one a core by default", 1,
            kMostJobs, [&](int n) { settings.jobs = n; });
  // They stay accepted, so that one CI script fits every command.
  if (time_help == nullptr) app.get_option("--time")->group("");
  if (cases_help == nullptr) app.get_option("--cases")->group("");
  AddVerbosityFlags(app, command.terminal);
  app.add_flag("--fail-fast", settings.fail_fast,
               "Stop at the first new finding");
  app.add_flag("--no-known", settings.treat_known_as_new,
               "Treat every finding as new");
  app.add_option("--out", settings.out_folder,
                 "Where reproducers and results go")
      ->type_name("DIR")
      ->capture_default_str();
  app.add_option("--json", flags.json,
                 "Also write the results here; - is standard output")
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

void AddVerbosityFlags(CLI::App& app, Terminal& terminal) {
  // The last one counts, so that a script can add either.
  app.add_flag_callback(
         "--verbose",
         [&] { terminal.style.is_quiet = !(terminal.style.is_verbose = true); },
         "Also show the tables and lists")
      ->trigger_on_parse();
  app.add_flag_callback(
         "--quiet",
         [&] { terminal.style.is_verbose = !(terminal.style.is_quiet = true); },
         "Show only errors and what is new or wrong")
      ->trigger_on_parse();
}

void AddArgumentsFlag(CLI::App& app, Flags& flags) {
  app.add_option("--args,--arguments", flags.arguments,
                 "The program's arguments: an .npz file, or a snapshot")
      ->type_name("FILE");
}

void AddExportFlag(CLI::App& app, Flags& flags) {
  app.add_option("--export", flags.export_format,
                 "Also write what fails into --out: as tests for XLA's own "
                 "suite, scripts that need only JAX, or bug reports")
      ->check(CLI::IsMember({"gtest", "jax", "issue"}));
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
}

void AddJaxlibFlags(CLI::App& app, Flags& flags) {
  app.add_option("--python", flags.python,
                 "Test the jaxlib that this Python has, and install none")
      ->type_name("PATH");
  app.add_option("--device", flags.device,
                 "What jaxlib compiles for; cpu by default")
      ->check(CLI::IsMember({"cpu", "gpu", "tpu"}));
}

void AddFuzzersFlag(CLI::App& app, Flags& flags) {
  app.add_option(
         "--fuzzers", flags.fuzzers,
         "Fuzz targets that are built already; by default they are built")
      ->type_name("DIR");
}

}  // namespace hlofuzz
