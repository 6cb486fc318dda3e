hlofuzz_library(triage DEPS hlofuzz_properties SOURCES
  accept.cc diagnosis.cc forms.cc known.cc own_readers.cc reproducer.cc)
hlofuzz_guide_fuzzer(READER reproducer.cc)

hlofuzz_test(triage SOURCES documents_test.cc triage_test.cc DEPS hlofuzz_triage)
