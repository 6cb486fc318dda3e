# The build of the libFuzzer targets: everything under ASan and UBSan.

if(HLOFUZZ_FUZZERS)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    message(FATAL_ERROR "HLOFUZZ_FUZZERS needs Clang, for libFuzzer")
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -fno-omit-frame-pointer -DNDEBUG")
  # ASan catches what the checks of pointers would, at less cost.
  add_compile_options(-fsanitize=address,undefined
    -fno-sanitize=vptr,function,null,object-size,pointer-overflow,nonnull-attribute
    -fno-sanitize-recover=undefined)
  # Or else abseil's tables have another layout than in the shared libraries.
  add_compile_definitions(NDEBUG_SANITIZER)
  add_link_options(-fsanitize=address,undefined)
endif()

# UBSan's runtime reports a place only once, and a trap can be survived often.
set(HLOFUZZ_XLA_SANITIZERS -fsanitize-trap=undefined -fno-sanitize=alignment)

# Tracing comparisons helps to guess a reader's magic values, and only slows
# graph code down.
set(HLOFUZZ_GRAPH_COVERAGE -fsanitize-coverage=inline-8bit-counters,pc-table
  "-fsanitize-coverage-ignorelist=${CMAKE_CURRENT_LIST_DIR}/coverage_ignorelist.txt")
set(HLOFUZZ_READER_COVERAGE ${HLOFUZZ_GRAPH_COVERAGE} -fsanitize-coverage=trace-cmp)

# hlofuzz_guide_fuzzer(READER|GRAPH SOURCE...): their branches guide libFuzzer.
function(hlofuzz_guide_fuzzer kind)
  if(HLOFUZZ_FUZZERS)
    set_property(SOURCE ${ARGN} APPEND
      PROPERTY COMPILE_OPTIONS ${HLOFUZZ_${kind}_COVERAGE})
  endif()
endfunction()
