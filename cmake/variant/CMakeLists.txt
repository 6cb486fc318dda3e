# Links the program again with other copies of some source files. Their objects
# come before our archives and XLA's library, and so take those files' place.
#
# hlofuzz puts the copies in sources/PROGRAM/ of the build folder, and sets
# PURPOSE to overlay, bench, faults or coverage. The rest is in settings.cmake of
# the build that it belongs to.

cmake_minimum_required(VERSION 3.25)
project(hlofuzz_variant LANGUAGES CXX)
get_filename_component(checkout "${CMAKE_CURRENT_SOURCE_DIR}/../.." ABSOLUTE)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT PURPOSE MATCHES "overlay|bench")
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(CCACHE_PROGRAM)
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_BINARY_DIR}"
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    CCACHE_PCH_EXTSUM=1)
  if(HLOFUZZ_CCACHE_DIR)
    list(APPEND CMAKE_CXX_COMPILER_LAUNCHER "CCACHE_DIR=${HLOFUZZ_CCACHE_DIR}")
  endif()
  list(APPEND CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE_PROGRAM}")
endif()

include("${checkout}/cmake/Dependencies.cmake")
include("${checkout}/cmake/Sanitizers.cmake")
include("${HLOFUZZ_BASE}/share/hlofuzz/libraries.cmake")
file(CREATE_LINK "${HLOFUZZ_BASE}/share" "${PROJECT_BINARY_DIR}/share" SYMBOLIC)
add_compile_options(-Werror=return-type)

if(PURPOSE STREQUAL "faults")
  include("${checkout}/cmake/PrecompiledHeaders.cmake")
  set_target_properties(hlofuzz_headers PROPERTIES EXCLUDE_FROM_ALL ON)
  if(HLOFUZZ_WITH_XLA)
    hlofuzz_precompile(xla_headers <queue> <xla/hlo/ir/hlo_module.h>
      <xla/hlo/pass/hlo_pass_interface.h> <xla/service/hlo_domain_map.h>
      <xla/service/hlo_graph_dumper.h>)
    target_link_libraries(xla_headers PRIVATE packaged_xla)
    set_target_properties(xla_headers PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
elseif(PURPOSE STREQUAL "coverage")
  # Workers are forked and end by a signal, so the counters live in a mapped
  # file. XLA's checks are macros of system headers, which Clang would skip.
  add_compile_options(-fprofile-instr-generate -fcoverage-mapping
    -fprofile-update=atomic "SHELL:-mllvm -runtime-counter-relocation"
    "SHELL:-mllvm -system-headers-coverage")
  add_link_options(-fprofile-instr-generate)
endif()

function(add_copies target folder)
  file(GLOB_RECURSE sources "${folder}/*.cc")
  file(GLOB_RECURSE headers "${folder}/*.h")
  if(headers)
    # These adapters have the inline functions of XLA's headers.
    set(adapters domains reachability schedule)
    list(TRANSFORM adapters REPLACE ".+" "#include \"subject/xla/\\0.cc\"\n")
    string(JOIN "" adapters ${adapters})
    file(CONFIGURE OUTPUT adapters.cc CONTENT "${adapters}")
    list(APPEND sources "${PROJECT_BINARY_DIR}/adapters.cc")
  endif()
  add_library(${target} OBJECT ${sources})
  if(headers)
    target_include_directories(${target} BEFORE PRIVATE "${folder}")
  endif()
  target_link_libraries(${target} PRIVATE hlofuzz_hlo)
  set(precompiled hlofuzz_headers)
  if(IS_DIRECTORY "${folder}/xla")
    target_link_libraries(${target} PRIVATE packaged_xla)
    target_include_directories(${target} PRIVATE "${checkout}/fuzz/xla_shims")
    set(precompiled xla_headers)
  endif()
  if(PURPOSE STREQUAL "faults")
    target_precompile_headers(${target} REUSE_FROM ${precompiled})
  endif()
  if(HLOFUZZ_FUZZERS)
    target_compile_options(${target} PRIVATE ${HLOFUZZ_XLA_SANITIZERS}
      ${HLOFUZZ_READER_COVERAGE})
  endif()
  file(GENERATE OUTPUT ${target}.objects CONTENT "$<JOIN:$<TARGET_OBJECTS:${target}>,\n>")
endfunction()

function(add_fuzzers program)
  file(GLOB_RECURSE replaced RELATIVE "${PROJECT_BINARY_DIR}/sources/${program}"
    "${PROJECT_BINARY_DIR}/sources/${program}/*.cc")
  get_target_property(others instrumented_xla IMPORTED_OBJECTS_RELEASE)
  foreach(file IN LISTS replaced)
    list(FILTER others EXCLUDE REGEX "/${file}\\.o$")
  endforeach()
  target_link_libraries(${program} PRIVATE ${others} hlofuzz_fuzzers_main hlofuzz_engine)
  add_custom_command(TARGET ${program} POST_BUILD VERBATIM
    COMMAND ${program} "--link-in=${PROJECT_BINARY_DIR}/fuzzers"
    COMMAND ${program} --link-passes "--link-in=${PROJECT_BINARY_DIR}/fuzzers")
endfunction()

file(GLOB folders "${PROJECT_BINARY_DIR}/sources/*")
foreach(folder IN LISTS folders)
  get_filename_component(program "${folder}" NAME)
  add_copies(${program}-copies "${folder}")
  # An overlay's files are compared with these.
  if(program STREQUAL "packaged" AND NOT PURPOSE STREQUAL "bench")
    continue()
  endif()
  add_executable(${program} $<TARGET_OBJECTS:${program}-copies>)
  if(HLOFUZZ_FUZZERS)
    add_fuzzers(${program})
  elseif(PURPOSE STREQUAL "bench")
    target_link_libraries(${program} PRIVATE hlofuzz_bench_main)
  else()
    target_link_libraries(${program} PRIVATE hlofuzz_main hlofuzz_cli)
  endif()
endforeach()
