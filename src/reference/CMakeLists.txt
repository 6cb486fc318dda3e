hlofuzz_library(reference DEPS hlofuzz_hlo
  SOURCES domains.cc reachability.cc schedule.cc)

hlofuzz_test(reference SOURCES reference_test.cc DEPS hlofuzz_reference)
