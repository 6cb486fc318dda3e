hlofuzz_library(report SOURCES json.cc terminal.cc DEPS hlofuzz_runner
  PRIVATE_DEPS nlohmann_json::nlohmann_json)
