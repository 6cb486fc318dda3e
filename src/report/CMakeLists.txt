hlofuzz_library(report DEPS hlofuzz_timing hlofuzz_variants
  PRIVATE_DEPS nlohmann_json::nlohmann_json
  SOURCES json.cc junit.cc markdown.cc markup.cc merge.cc saved_results.cc
    scores.cc summary.cc terminal.cc
    gtest/domains.cc gtest/gtest_file.cc gtest/loading.cc gtest/passes.cc
    gtest/reachability.cc gtest/schedules.cc gtest/test_body.cc
    html/blame.cc html/charts.cc html/drawing.cc html/exercised.cc html/page.cc)
