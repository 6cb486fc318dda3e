hlofuzz_library(report DEPS hlofuzz_variants PRIVATE_DEPS nlohmann_json::nlohmann_json
  SOURCES json.cc scores.cc terminal.cc
    gtest/domains.cc gtest/gtest_file.cc gtest/loading.cc gtest/passes.cc
    gtest/reachability.cc
    gtest/schedules.cc gtest/test_body.cc)
