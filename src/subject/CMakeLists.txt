hlofuzz_library(subject DEPS hlofuzz_hlo PRIVATE_DEPS hlofuzz_native
  SOURCES native/native_parts.cc native/native_subject.cc own_subjects.cc passes.cc)

# The two adapters name their classes alike, and a variant replaces the last.
set_source_files_properties(native/native_parts.cc native/native_subject.cc
  xla/components.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT HLOFUZZ_WITH_XLA)
  return()
endif()

# The library doesn't export HloDfsReachability, so its source is compiled.
set(dfs_source "${XLA_SOURCE_DIR}/xla/hlo/analysis/hlo_dfs_reachability.cc")
set_source_files_properties("${dfs_source}" PROPERTIES COMPILE_OPTIONS -w)
hlofuzz_guide_fuzzer(GRAPH "${dfs_source}")
target_sources(hlofuzz_subject PRIVATE "${dfs_source}" xla/admit.cc
  xla/components.cc xla/evaluator.cc xla/loading.cc xla/pass_registry.cc
  xla/programs.cc xla/tokens.cc xla/xla_module.cc)
target_link_libraries(hlofuzz_subject PRIVATE packaged_xla)
target_compile_definitions(hlofuzz_subject PUBLIC HLOFUZZ_WITH_XLA)

# Nothing of ours refers to these, so the linker would leave them in an archive.
add_library(hlofuzz_no_backtrace OBJECT xla/no_backtrace.cc xla/no_threads.cc)
hlofuzz_warnings(hlofuzz_no_backtrace)
target_link_libraries(hlofuzz_subject
  INTERFACE $<TARGET_OBJECTS:hlofuzz_no_backtrace>)

hlofuzz_test(xla_formats SOURCES xla/formats_test.cc
  DEPS hlofuzz_subject packaged_xla)
