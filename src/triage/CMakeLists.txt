hlofuzz_library(triage DEPS hlofuzz_properties SOURCES
  diagnosis.cc document_reducer.cc forms.cc instruction_remover.cc known.cc
  loading_triggers.cc own_readers.cc program_shrinks.cc program_triggers.cc
  reducer.cc reproducer.cc shrinks.cc
  slices.cc tidy.cc triggers.cc)
hlofuzz_guide_fuzzer(READER reproducer.cc)

hlofuzz_test(triage SOURCES documents_test.cc triage_test.cc DEPS hlofuzz_triage)
