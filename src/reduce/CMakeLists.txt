hlofuzz_library(reduce DEPS hlofuzz_hlo SOURCES
  document_reducer.cc instruction_remover.cc reducer.cc shrinks.cc slices.cc tidy.cc)
