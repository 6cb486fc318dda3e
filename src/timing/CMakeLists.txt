hlofuzz_library(timing DEPS hlofuzz_models PRIVATE_DEPS nlohmann_json::nlohmann_json
  SOURCES gate.cc history.cc interleaver.cc json_text.cc measurements.cc
    statistics.cc tables.cc)
hlofuzz_add_folder(hlofuzz_timing growth)
hlofuzz_add_folder(hlofuzz_timing releases)

hlofuzz_test(timing SOURCES growth_test.cc releases_test.cc timing_test.cc DEPS hlofuzz_timing)
