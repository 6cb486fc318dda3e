if(NOT HLOFUZZ_TESTS)
  return()
endif()

hlofuzz_library(faults SOURCES faulty/memory.cc faulty/parts.cc faulty/passes.cc
    faulty/subject.cc
  DEPS hlofuzz_properties)

# These register themselves, so the linker would leave them in an archive.
add_library(hlofuzz_registered OBJECT remote/subject.cc)
target_link_libraries(hlofuzz_registered PUBLIC hlofuzz_properties)
hlofuzz_warnings(hlofuzz_registered)
hlofuzz_add_folder(hlofuzz_registered toy)
add_executable(remote_driver remote/driver.cc)
target_link_libraries(remote_driver PRIVATE hlofuzz_hlo)
hlofuzz_warnings(remote_driver)

# The whole program, and its fuzz targets, with subjects that misbehave.
add_executable(faulty_hlofuzz faulty/main.cc)
target_link_libraries(faulty_hlofuzz PRIVATE hlofuzz_cli hlofuzz_faults hlofuzz_registered)
hlofuzz_warnings(faulty_hlofuzz)
hlofuzz_fuzzers(faulty_fuzzers SOURCES faulty/fuzzers.cc
  DEPS hlofuzz_faults hlofuzz_registered)

hlofuzz_test(properties SOURCES compile_test.cc memory_properties_test.cc mutators_test.cc
    partition_test.cc
    pass_properties_test.cc properties_test.cc values_test.cc
  DEPS hlofuzz_faults hlofuzz_runner SLOW Values.NineteenIn* Compile.Generated*
    Partition.Generated* Passes.EachPass* Passes.EachProperty*)

hlofuzz_test(cli
  SOURCES bench_test.cc cli_test.cc dumps_test.cc eval_test.cc export_test.cc fuzz_test.cc
    green_test.cc input_test.cc install_test.cc jax/guided_test.cc jax/jaxlib_test.cc
    jax/manual_test.cc jax/models_test.cc jax/performance_test.cc known_test.cc outcomes_test.cc passes_test.cc recipes_test.cc
    reduce_test.cc released_test.cc report_test.cc shards_test.cc toy_test.cc
    user_input_test.cc variants_test.cc
  DEPS hlofuzz_cli nlohmann_json::nlohmann_json
  SLOW Cli/* Export.* Jaxlib.* JaxlibBench.* Manual.* Models.* Models/* Overlay.* Passes.* Reduce.* Reports.ABrowser* Shards.Four*
    *.ASampleOfSeededFaults* *.APlainRun* *.Bench* *.CoversNineTenths*
    *.FindingsDoNotDepend* *.FindsAndReducesEvery* *.GeneratedProgramsShow*
  FUZZING Fuzz* Installed.* Recipes.* Shards.OfACampaign* *.AMergeGathers*)
target_compile_definitions(cli_test
  PRIVATE HLOFUZZ_TEST_XLA=$<BOOL:${HLOFUZZ_WITH_XLA}>)
add_dependencies(cli_test hlofuzz faulty_hlofuzz remote_driver)

hlofuzz_test(old_names OWN_FLAGS SOURCES old_names_test.cc
  DEPS hlofuzz_cli nlohmann_json::nlohmann_json $<TARGET_NAME_IF_EXISTS:packaged_xla>)
target_compile_options(old_names_test PRIVATE -UHLOFUZZ_WITHOUT_OLD_NAMES)

if(HLOFUZZ_WITH_XLA)
  hlofuzz_test(xla_formats SOURCES xla_formats_test.cc DEPS hlofuzz_subject packaged_xla)
endif()

# ci/quick only compiles them. Installed.* builds them as users do.
if(HLOFUZZ_WITH_XLA)
  file(GLOB examples CONFIGURE_DEPENDS ../examples/*/*.cc released/examples/*/*.cc)
  add_library(example OBJECT ${examples})
  target_link_libraries(example PRIVATE hlofuzz_options packaged_xla)
endif()

add_test(NAME Launcher COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/launcher_test.sh")
