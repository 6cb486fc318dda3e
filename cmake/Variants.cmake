# What the program needs in order to build variants of itself: see
# variant/CMakeLists.txt.

set(exported options base hlo native reference reduce subject generators properties
  triage sandbox runner models timing variants report cli main engine fuzzers_main
  bench bench_main)
list(TRANSFORM exported PREPEND hlofuzz_)
foreach(optional IN ITEMS hlofuzz_no_backtrace instrumented_xla)
  if(TARGET ${optional})
    list(APPEND exported ${optional})
  endif()
endforeach()
export(TARGETS ${exported} FILE "${share}/libraries.cmake")

set(settings "")
set(HLOFUZZ_BASE "${PROJECT_BINARY_DIR}")
set(HLOFUZZ_CCACHE_DIR "$ENV{CCACHE_DIR}")
foreach(name IN ITEMS CMAKE_CXX_COMPILER CMAKE_GENERATOR CMAKE_LINKER_TYPE
    CMAKE_MAKE_PROGRAM CMAKE_PREFIX_PATH CCACHE_PROGRAM HLOFUZZ_BASE
    HLOFUZZ_CCACHE_DIR HLOFUZZ_FUZZERS HLOFUZZ_WITH_XLA)
  if(${name})
    string(APPEND settings "set(${name} [==[${${name}}]==] CACHE INTERNAL \"\")\n")
  endif()
endforeach()
file(GENERATE OUTPUT "${share}/settings.cmake" CONTENT "${settings}")

hlofuzz_share(variant "${PROJECT_SOURCE_DIR}/cmake/variant")
hlofuzz_share(native "${PROJECT_SOURCE_DIR}/src/native")
hlofuzz_share(cmake "${CMAKE_COMMAND}")
hlofuzz_share(nm "${CMAKE_NM}")
foreach(table IN ITEMS equivalent-faults unreachable-branches)
  hlofuzz_share(${table}.tsv "${PROJECT_SOURCE_DIR}/src/variants/${table}.tsv")
  # Released programs ask LoadExemptions for this name.
  hlofuzz_share(${table}.md "${PROJECT_SOURCE_DIR}/src/variants/${table}.tsv")
endforeach()
if(HLOFUZZ_WITH_XLA)
  hlofuzz_share(xla "${XLA_SOURCE_DIR}/xla")
endif()
get_filename_component(compiler_folder "${CMAKE_CXX_COMPILER}" DIRECTORY)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  hlofuzz_share(llvm-cov "${compiler_folder}/llvm-cov")
  hlofuzz_share(llvm-profdata "${compiler_folder}/llvm-profdata")
endif()
