hlofuzz_library(report DEPS hlofuzz_timing hlofuzz_variants
  PRIVATE_DEPS nlohmann_json::nlohmann_json
  SOURCES json.cc junit.cc markdown.cc markup.cc merge.cc saved_results.cc
    scores.cc summary.cc tables.cc terminal.cc verdicts.cc
    bug_report.cc gtest_file.cc
    html/blame.cc html/charts.cc html/drawing.cc html/exercised.cc html/page.cc
    html/timeline.cc)
