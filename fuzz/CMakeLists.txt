# Other builds only tell clang-tidy how these are compiled.
add_library(hlofuzz_engine OBJECT EXCLUDE_FROM_ALL
  engine.cc entry_points.cc mutation.cc options.cc sanitizers.cc trap.cc)
target_link_libraries(hlofuzz_engine PUBLIC hlofuzz_sandbox)
hlofuzz_warnings(hlofuzz_engine)
target_precompile_headers(hlofuzz_engine REUSE_FROM hlofuzz_headers)
get_filename_component(compiler_folder "${CMAKE_CXX_COMPILER}" DIRECTORY)
find_program(SYMBOLIZER NAMES llvm-symbolizer-19 llvm-symbolizer
  HINTS "${compiler_folder}")
target_compile_definitions(hlofuzz_engine
  PRIVATE "HLOFUZZ_SYMBOLIZER=\"$<$<BOOL:${SYMBOLIZER}>:${SYMBOLIZER}>\"")

# The trap runs inside the checks of instrumented code.
set_source_files_properties(trap.cc PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS -fno-sanitize=all)
# What trap.cc steps in front of.
set(wrapped _Znwm _Znam _ZdlPvm __asan_memcpy __asan_memmove)
foreach(width IN ITEMS 1 2 4 8 16 _n)
  list(APPEND wrapped __asan_report_load${width} __asan_report_store${width})
endforeach()
if(HLOFUZZ_WITH_XLA)
  list(APPEND wrapped _ZN3tsl4port13AlignedMallocEmi)
endif()
list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
target_link_options(hlofuzz_engine INTERFACE -fsanitize=fuzzer ${wrapped})

# hlofuzz_fuzzers(NAME SOURCES ... [DEPS ...]): one program, and a link to it in
# the build's folder NAME for each target of its subjects.
function(hlofuzz_fuzzers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEPS")
  add_executable(${name}_program EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(${name}_program PRIVATE hlofuzz_engine ${arg_DEPS})
  hlofuzz_warnings(${name}_program)
  add_custom_command(TARGET ${name}_program POST_BUILD VERBATIM
    COMMAND ${name}_program "--link-in=${PROJECT_BINARY_DIR}/${name}")
endfunction()

# Variants link this object too.
add_library(hlofuzz_fuzzers_main OBJECT EXCLUDE_FROM_ALL main.cc)
target_link_libraries(hlofuzz_fuzzers_main PUBLIC hlofuzz_subject)
hlofuzz_warnings(hlofuzz_fuzzers_main)
hlofuzz_fuzzers(fuzzers DEPS hlofuzz_fuzzers_main)
# It is installed as it is built.
set_target_properties(fuzzers_program PROPERTIES BUILD_RPATH "${HLOFUZZ_RUNTIME_PATH}")
if(HLOFUZZ_FUZZERS AND HLOFUZZ_WITH_XLA)
  # Each has a program apart, since its sources take minutes more.
  set(HLOFUZZ_SLOW_PARTS pass expander partition memory)
  include("${PROJECT_SOURCE_DIR}/cmake/InstrumentedXla.cmake")
  target_link_libraries(fuzzers_program PRIVATE instrumented_xla)

  foreach(part IN LISTS HLOFUZZ_SLOW_PARTS)
    set(program ${part}_fuzzers_program)
    add_executable(${program} EXCLUDE_FROM_ALL)
    target_link_libraries(${program}
      PRIVATE hlofuzz_engine hlofuzz_fuzzers_main instrumented_${part})
    add_custom_command(TARGET ${program} POST_BUILD VERBATIM
      COMMAND ${program} --link-only=${program} "--link-in=${PROJECT_BINARY_DIR}/fuzzers")
  endforeach()
endif()

# It fuzzes jaxlib, and so needs libFuzzer's runtime but no instrumented code.
find_library(LIBFUZZER NAMES libclang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR}.a
  HINTS "${compiler_folder}/../lib/clang/*/lib/linux"
  PATHS /usr/lib/llvm-*/lib/clang/*/lib/linux)
if(LIBFUZZER AND NOT HLOFUZZ_FUZZERS AND NOT HLOFUZZ_FUZZING_ENGINE)
  add_executable(hlofuzz-guided engine.cc entry_points.cc guided.cc mutation.cc options.cc)
  target_link_libraries(hlofuzz-guided PRIVATE hlofuzz_sandbox "${LIBFUZZER}" ${CMAKE_DL_LIBS})
  hlofuzz_warnings(hlofuzz-guided)
  hlofuzz_compile_as_one(hlofuzz-guided)
  target_precompile_headers(hlofuzz-guided REUSE_FROM hlofuzz_headers)
  add_dependencies(hlofuzz hlofuzz-guided)
endif()

add_subdirectory(fleet)
