# The part that the fuzz targets share.
hlofuzz_library(sandbox PROTO messages.proto DEPS hlofuzz_triage
  PRIVATE_DEPS absl::symbolize
  SOURCES crash.cc death.cc interrupt.cc messages.cc sandbox.cc tally.cc
    worker.cc)

hlofuzz_library(runner DEPS hlofuzz_sandbox PRIVATE_DEPS rapidcheck
  SOURCES artifact_folder.cc artifacts.cc campaign.cc corpus.cc enumeration.cc
    fuzz_campaign.cc fuzzers.cc investigator.cc ledger.cc minimizer.cc
    pass_command.cc plan.cc
    script.cc shard.cc subprocess.cc tapes.cc)
