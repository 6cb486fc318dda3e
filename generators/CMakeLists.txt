hlofuzz_library(generators DEPS hlofuzz_hlo hlofuzz_reference SOURCES
  crowds.cc damage.cc decorations.cc edits.cc excerpts.cc loading.cc modules.cc
  node_graphs.cc operations.cc policy.cc proto_damage.cc small_cases.cc text_damage.cc
  threads.cc topology.cc
  tracker_scripts.cc
  mutation/choices.cc mutation/fields.cc mutation/protos.cc mutation/text.cc
  mutation/vocabulary.cc
  programs/calls.cc programs/contractions.cc programs/effects.cc
  programs/elementwise.cc programs/indexing.cc programs/loops.cc
  programs/movement.cc programs/numbers.cc programs/programs.cc
  programs/reductions.cc programs/repeats.cc programs/scope.cc
  programs/windows.cc)
