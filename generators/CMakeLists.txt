hlofuzz_library(generators DEPS hlofuzz_hlo hlofuzz_reference SOURCES
  crowds.cc damage.cc decorations.cc edits.cc excerpts.cc loading.cc modules.cc
  node_graphs.cc operations.cc policy.cc proto_damage.cc small_cases.cc text_damage.cc
  threads.cc topology.cc
  tracker_scripts.cc
  mutation/choices.cc mutation/fields.cc mutation/protos.cc mutation/text.cc
  mutation/vocabulary.cc)
