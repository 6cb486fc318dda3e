# The part that the fuzz targets share.
hlofuzz_library(sandbox PROTO process/messages.proto DEPS hlofuzz_triage
  PRIVATE_DEPS absl::symbolize
  SOURCES fuzzing/counters.cc process/crash.cc process/death.cc process/messages.cc
    process/sandbox.cc process/worker.cc)

hlofuzz_library(runner DEPS hlofuzz_sandbox PRIVATE_DEPS rapidcheck
  SOURCES campaign/campaign.cc campaign/case_triage.cc campaign/enumeration.cc
    campaign/minimizer.cc campaign/plan.cc campaign/recorder.cc campaign/shard.cc
    campaign/tapes.cc
    fuzzing/artifact_folder.cc fuzzing/artifacts.cc fuzzing/campaign.cc
    fuzzing/corpus.cc fuzzing/fuzzers.cc process/script.cc results.cc)
