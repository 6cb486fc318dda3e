set(sources computation_tracker.cc domain_map.cc domain_remover.cc
  propagation.cc reachability_map.cc reachability_search.cc schedule.cc session_builder.cc
  shared_bit_rows.cc side_effects.cc)
hlofuzz_library(native DEPS hlofuzz_hlo SOURCES ${sources})
# A variant replaces one file at a time.
set_target_properties(hlofuzz_native PROPERTIES UNITY_BUILD OFF)
hlofuzz_guide_fuzzer(GRAPH ${sources})

hlofuzz_test(native SOURCES native_test.cc tracker_test.cc DEPS hlofuzz_native)

# GCC 12's ThreadSanitizer doesn't start where vm.mmap_rnd_bits is 32.
if(HLOFUZZ_TESTS AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT HLOFUZZ_FUZZERS)
  # Protobuf's messages have another layout under it, so this copy of ours comes
  # before the library's.
  set(session "${PROJECT_BINARY_DIR}/generated/hlo/session.pb.cc")
  set_source_files_properties("${session}" PROPERTIES GENERATED ON COMPILE_OPTIONS -w)
  hlofuzz_test(tracker_threads OWN_FLAGS DEPS hlofuzz_hlo SOURCES tracker_threads_test.cc
    computation_tracker.cc session_builder.cc "${session}")
  target_compile_options(tracker_threads_test PRIVATE -fsanitize=thread -O1)
  target_link_options(tracker_threads_test PRIVATE -fsanitize=thread)
endif()
