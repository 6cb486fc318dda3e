hlofuzz_library(native DEPS hlofuzz_hlo SOURCES
  domain_map.cc domain_remover.cc reachability_map.cc reachability_search.cc
  schedule.cc shared_bit_rows.cc)

hlofuzz_test(native SOURCES native_test.cc DEPS hlofuzz_native)
