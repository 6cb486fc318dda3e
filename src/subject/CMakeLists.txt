hlofuzz_library(subject DEPS hlofuzz_hlo PRIVATE_DEPS hlofuzz_native hlofuzz_reduce hlofuzz_reference
  nlohmann_json::nlohmann_json
  SOURCES builtin.cc driver.cc own_subjects.cc partitioner.cc passes.cc signals.cc
    snapshots.cc subject.cc ../compat/old_subject.cc)
hlofuzz_add_folder(hlofuzz_subject native)
target_compile_definitions(hlofuzz_subject PRIVATE "HLOFUZZ_VERSION=\"${PROJECT_VERSION}\"")

hlofuzz_add_folder(hlofuzz_subject jaxlib)
if(NOT HLOFUZZ_FUZZERS)
  add_library(hlofuzz_stack MODULE jaxlib/preload/stack.cc)
  hlofuzz_warnings(hlofuzz_stack)
  target_link_libraries(hlofuzz_stack PRIVATE ${CMAKE_DL_LIBS})
  # Python may have loaded an older C++ library.
  set_target_properties(hlofuzz_stack PROPERTIES LINKER_LANGUAGE CXX SKIP_BUILD_RPATH ON
    LINK_OPTIONS -Wl,--as-needed
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/hlofuzz")
  add_dependencies(hlofuzz_subject hlofuzz_stack)
endif()

if(NOT HLOFUZZ_WITH_XLA)
  return()
endif()

hlofuzz_add_folder(hlofuzz_subject xla)
hlofuzz_add_folder(hlofuzz_subject xla/planning)
# An overlay of XLA's headers compiles these again, and no others.
set_source_files_properties(xla/domains.cc xla/reachability.cc xla/schedule.cc
  PROPERTIES UNITY_GROUP xla_graphs)

set_source_files_properties(xla/pass_registry.cc PROPERTIES UNITY_GROUP xla_passes)
hlofuzz_pass_files(pass_headers INCLUDE ".*")
list(TRANSFORM pass_headers REPLACE ".+" "#include \"xla/\\0.h\"\n")
string(JOIN "" pass_headers ${pass_headers})
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/pass_headers.inc" CONTENT "${pass_headers}")
# The library doesn't export HloDfsReachability, so its source is compiled.
set(dfs_source "${XLA_SOURCE_DIR}/xla/hlo/analysis/hlo_dfs_reachability.cc")
set_source_files_properties("${dfs_source}" PROPERTIES COMPILE_OPTIONS -w)
hlofuzz_guide_fuzzer(GRAPH "${dfs_source}")
target_sources(hlofuzz_subject PRIVATE "${dfs_source}")
target_link_libraries(hlofuzz_subject PRIVATE packaged_xla)
target_compile_definitions(hlofuzz_subject PUBLIC HLOFUZZ_WITH_XLA)

# Nothing of ours refers to these, so the linker would leave them in an archive.
file(GLOB hooks CONFIGURE_DEPENDS xla/hooks/*.cc)
add_library(hlofuzz_no_backtrace OBJECT ${hooks})
target_link_libraries(hlofuzz_no_backtrace PRIVATE packaged_xla)
hlofuzz_warnings(hlofuzz_no_backtrace)
target_link_libraries(hlofuzz_subject
  INTERFACE $<TARGET_OBJECTS:hlofuzz_no_backtrace>)
