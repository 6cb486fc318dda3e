hlofuzz_library(cli DEPS hlofuzz_models hlofuzz_report hlofuzz_timing
  PRIVATE_DEPS CLI11::CLI11 nlohmann_json::nlohmann_json
  SOURCES bench_flags.cc bench_programs.cc cli.cc command.cc
    commands/accept.cc commands/bench.cc commands/bench_growth.cc
    commands/bench_releases.cc commands/bench_results.cc commands/check.cc
    commands/corpus.cc commands/coverage.cc commands/eval.cc commands/fuzz.cc
    commands/list.cc commands/mutate.cc commands/reduce.cc commands/replay.cc
    commands/report.cc commands/run.cc
    component_options.cc dumped_plans.cc export.cc external_subjects.cc fuzz_targets.cc
    known_list.cc output_files.cc overlaid.cc raw_inputs.cc shared_flags.cc
    subcommands.cc user_input.cc user_programs.cc)
target_compile_definitions(hlofuzz_cli PRIVATE "HLOFUZZ_VERSION=\"${PROJECT_VERSION}\"")

# Variants link this object too.
add_library(hlofuzz_main OBJECT main.cc)
target_link_libraries(hlofuzz_main PUBLIC hlofuzz_cli)
hlofuzz_warnings(hlofuzz_main)
add_executable(hlofuzz stock.cc)
hlofuzz_warnings(hlofuzz)
target_link_libraries(hlofuzz PRIVATE hlofuzz_main)
