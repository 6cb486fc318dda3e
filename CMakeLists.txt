cmake_minimum_required(VERSION 3.25)
project(hlofuzz VERSION 0.1.0 LANGUAGES CXX)

# A project that fetches this one gets XLA if its environment has it.
set(has_xla OFF)
if(NOT PROJECT_IS_TOP_LEVEL)
  find_library(TENSORFLOW_CC tensorflow_cc)
  if(TENSORFLOW_CC)
    set(has_xla ON)
  endif()
  set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
  # Whatever its build type, inline code must match that in the libraries.
  add_compile_definitions(NDEBUG)
  add_compile_options($<$<CONFIG:>:-O2>)
endif()

option(HLOFUZZ_WITH_XLA "Build the xla subject (needs environment.yml)" ${has_xla})
option(HLOFUZZ_FUZZERS "Build the libFuzzer targets, with sanitizers" OFF)
option(HLOFUZZ_WERROR "Treat compiler warnings as errors" OFF)
option(HLOFUZZ_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
set(HLOFUZZ_FUZZING_ENGINE "" CACHE STRING "OSS-Fuzz's LIB_FUZZING_ENGINE, for fuzz/fleet")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# On another machine, an installed copy finds its libraries in its folder env.
set(HLOFUZZ_RUNTIME_PATH "$ORIGIN/../env/lib")

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros
    CCACHE_PCH_EXTSUM=1 "${CCACHE_PROGRAM}")
endif()

include(cmake/Dependencies.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/PrecompiledHeaders.cmake)
include(cmake/Targets.cmake)

# Each has a folder in properties/, and may have one in generators/. Cases go
# round them in this order.
set(HLOFUZZ_COMPONENTS reachability schedule domains loading remapping tokens passes
  evaluator compile partition memory graph_utils)

# Each folder depends only on those before it.
foreach(folder IN ITEMS src/base src/hlo src/native src/reference src/reduce src/subject
    generators properties src/triage src/runner src/models src/timing src/variants
    src/report src/cli src/compat fuzz bench tests)
  add_subdirectory(${folder})
endforeach()

# The program looks for these relative to itself.
set(share "${PROJECT_BINARY_DIR}/share/hlofuzz")
file(MAKE_DIRECTORY "${share}")
function(hlofuzz_share name path)
  file(CREATE_LINK "${path}" "${share}/${name}" SYMBOLIC)
endfunction()
hlofuzz_share(corpus "${PROJECT_SOURCE_DIR}/corpus")
hlofuzz_share(programs "${PROJECT_SOURCE_DIR}/bench/programs")
hlofuzz_share(python "${PROJECT_SOURCE_DIR}/python")
hlofuzz_share(build-fuzzers "${PROJECT_SOURCE_DIR}/ci/build-fuzzers")
hlofuzz_share(build-revision "${PROJECT_SOURCE_DIR}/ci/build-revision")
include(cmake/Variants.cmake)
include(cmake/AddProgram.cmake)
set_property(GLOBAL PROPERTY HLOFUZZ_SHARE "${share}")
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
