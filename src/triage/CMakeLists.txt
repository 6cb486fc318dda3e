hlofuzz_library(triage DEPS hlofuzz_properties SOURCES
  diagnosis.cc instruction_remover.cc known.cc reducer.cc reproducer.cc
  shrinks.cc tidy.cc triggers.cc)

hlofuzz_test(triage SOURCES triage_test.cc DEPS hlofuzz_triage)
