hlofuzz_library(variants DEPS hlofuzz_runner PRIVATE_DEPS nlohmann_json::nlohmann_json
  SOURCES coverage.cc cpp_text.cc exemptions.cc faults.cc overlay.cc sources.cc
    trial.cc variants.cc)

hlofuzz_test(variants SOURCES variants_test.cc DEPS hlofuzz_variants)
