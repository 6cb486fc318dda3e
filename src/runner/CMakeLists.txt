hlofuzz_library(runner PROTO messages.proto DEPS hlofuzz_triage
  PRIVATE_DEPS rapidcheck
  SOURCES campaign.cc death.cc interrupt.cc investigator.cc messages.cc
    sandbox.cc tapes.cc worker.cc)
