hlofuzz_library(reference DEPS hlofuzz_hlo
  SOURCES calls.cc domains.cc effects.cc loading.cc reachability.cc schedule.cc tokens.cc
    tracker.cc ../compat/old_tolerance.cc)
foreach(folder IN ITEMS memory values values/numbers values/operations)
  hlofuzz_add_folder(hlofuzz_reference ${folder})
endforeach()
target_link_libraries(hlofuzz_reference PRIVATE Boost::headers)

# TensorFlow's own token functions come without source to instrument.
hlofuzz_guide_fuzzer(GRAPH tokens.cc)

hlofuzz_test(reference SOURCES collectives_test.cc memory_test.cc operations_test.cc
    reference_test.cc values_test.cc
  DEPS hlofuzz_reference)
