hlofuzz_library(reference DEPS hlofuzz_hlo
  SOURCES domains.cc effects.cc leeway.cc loading.cc reachability.cc schedule.cc tokens.cc tracker.cc)

# TensorFlow's own token functions come without source to instrument.
hlofuzz_guide_fuzzer(GRAPH tokens.cc)

hlofuzz_test(reference SOURCES reference_test.cc DEPS hlofuzz_reference)
