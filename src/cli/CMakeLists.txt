hlofuzz_library(cli DEPS hlofuzz_report hlofuzz_timing PRIVATE_DEPS CLI11::CLI11
  SOURCES bench.cc bench_flags.cc bench_results.cc
    check.cc cli.cc command.cc corpus.cc coverage.cc fuzz.cc list.cc
    mutate.cc overlaid.cc pass_flags.cc raw_inputs.cc reduce.cc replay.cc report.cc
    run.cc shared_flags.cc subcommands.cc user_modules.cc)
target_compile_definitions(hlofuzz_cli PRIVATE "HLOFUZZ_VERSION=\"${PROJECT_VERSION}\"")

# Variants link this object too.
add_library(hlofuzz_main OBJECT main.cc)
target_link_libraries(hlofuzz_main PUBLIC hlofuzz_cli)
hlofuzz_warnings(hlofuzz_main)
add_executable(hlofuzz)
target_link_libraries(hlofuzz PRIVATE hlofuzz_main)
