hlofuzz_library(generators DEPS hlofuzz_hlo SOURCES
  damage.cc decorations.cc edits.cc modules.cc operations.cc policy.cc
  topology.cc)
