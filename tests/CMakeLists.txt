if(NOT HLOFUZZ_TESTS)
  return()
endif()

hlofuzz_library(faults SOURCES faulty_parts.cc faulty_passes.cc faulty_subject.cc
  DEPS hlofuzz_properties)

# The whole program, and its fuzz targets, with subjects that misbehave.
add_executable(faulty_hlofuzz faulty_main.cc)
target_link_libraries(faulty_hlofuzz PRIVATE hlofuzz_cli hlofuzz_faults)
hlofuzz_warnings(faulty_hlofuzz)
hlofuzz_fuzzers(faulty_fuzzers SOURCES faulty_fuzzers.cc DEPS hlofuzz_faults)

hlofuzz_test(properties SOURCES mutators_test.cc pass_properties_test.cc properties_test.cc
  DEPS hlofuzz_faults hlofuzz_runner)

hlofuzz_test(cli
  SOURCES bench_test.cc cli_test.cc export_test.cc fuzz_test.cc input_test.cc
    install_test.cc passes_test.cc recipes_test.cc reduce_test.cc report_test.cc
    shards_test.cc user_modules_test.cc variants_test.cc
  DEPS hlofuzz_cli nlohmann_json::nlohmann_json)
target_compile_definitions(cli_test
  PRIVATE HLOFUZZ_TEST_XLA=$<BOOL:${HLOFUZZ_WITH_XLA}>)
add_dependencies(cli_test hlofuzz faulty_hlofuzz)

# This only tells clang-tidy how they are compiled. Tests build them as users do.
if(HLOFUZZ_WITH_XLA)
  add_library(example OBJECT EXCLUDE_FROM_ALL ../examples/own-pass/cancel_subtraction.cc
    ../examples/own-checks/own_property.cc ../examples/own-checks/own_subject.cc)
  target_link_libraries(example PRIVATE hlofuzz_options packaged_xla)
endif()

add_test(NAME Launcher COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/launcher_test.sh")
