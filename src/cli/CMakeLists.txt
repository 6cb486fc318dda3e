hlofuzz_library(cli DEPS hlofuzz_report PRIVATE_DEPS CLI11::CLI11
  SOURCES check.cc command.cc corpus.cc flags.cc fuzz.cc list.cc raw_inputs.cc
    replay.cc run.cc)

add_executable(hlofuzz main.cc)
target_link_libraries(hlofuzz PRIVATE hlofuzz_cli)
hlofuzz_warnings(hlofuzz)
