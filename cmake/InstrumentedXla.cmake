# XLA's own source files, compiled with sanitizers and coverage. In a program
# they take the place of the shared library's copies.

set(reader_sources
  hlo/ir/collective_device_list.cc hlo/ir/hlo_input_output_alias_config.cc
  hlo/ir/tile_assignment.cc hlo/parser/hlo_lexer.cc hlo/parser/hlo_parser.cc)
set(graph_sources
  hlo/analysis/hlo_reachability.cc hlo/builder/xla_builder.cc
  hlo/ir/hlo_computation.cc hlo/ir/hlo_instruction.cc hlo/ir/hlo_instructions.cc
  hlo/ir/hlo_module.cc hlo/ir/hlo_schedule.cc hlo/ir/hlo_sharding.cc
  hlo/ir/hlo_sharding_metadata.cc layout.cc layout_util.cc literal.cc
  service/call_graph.cc service/graphcycles/graphcycles.cc
  service/hlo_domain_map.cc service/hlo_domain_remover.cc
  service/hlo_domain_verifier.cc shape.cc shape_util.cc)
list(TRANSFORM reader_sources PREPEND "${XLA_SOURCE_DIR}/xla/")
list(TRANSFORM graph_sources PREPEND "${XLA_SOURCE_DIR}/xla/")
# Those with a place in a pipeline get a program of their own.
set(placed "(first|early|before layouts|after layouts|late)[,\"]")
hlofuzz_pass_files(pass_sources EXCLUDE "${placed}")
hlofuzz_pass_files(expander_sources INCLUDE "${placed}")
list(APPEND pass_sources hlo/analysis/while_loop_analysis)
set(memory_sources
  hlo/analysis/hlo_alias_analysis hlo/analysis/hlo_dataflow_analysis
  hlo/analysis/hlo_ordering hlo/transforms/simplifiers/hlo_memory_scheduler
  hlo/utils/hlo_live_range service/buffer_assignment service/copy_insertion
  service/heap_simulator/heap_simulator)
foreach(part IN ITEMS pass expander memory)
  list(TRANSFORM ${part}_sources REPLACE ".+" "${XLA_SOURCE_DIR}/xla/\\0.cc")
endforeach()

set(partition_sources
  hlo/utils/hlo_sharding_util.cc service/sharding_propagation.cc
  service/spmd/convolution_handler.cc service/spmd/dot_handler.cc
  service/spmd/fft_handler.cc service/spmd/gather_scatter_handler.cc
  service/spmd/spmd_partitioner.cc service/spmd/spmd_partitioner_util.cc)
list(TRANSFORM partition_sources PREPEND "${XLA_SOURCE_DIR}/xla/")

add_library(instrumented_xla OBJECT ${reader_sources} ${graph_sources})
set(instrumented instrumented_xla)
foreach(part IN LISTS HLOFUZZ_SLOW_PARTS)
  add_library(instrumented_${part} OBJECT EXCLUDE_FROM_ALL ${${part}_sources})
  hlofuzz_guide_fuzzer(GRAPH ${${part}_sources})
  list(APPEND instrumented instrumented_${part})
endforeach()
hlofuzz_guide_fuzzer(READER ${reader_sources})
hlofuzz_guide_fuzzer(GRAPH ${graph_sources})
hlofuzz_precompile(xla_headers <xla/hlo/ir/hlo_instructions.h>
  <xla/hlo/ir/hlo_module.h>)
foreach(target IN LISTS instrumented)
  target_precompile_headers(${target} REUSE_FROM xla_headers)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/fuzz/xla_shims")
endforeach()
foreach(target IN ITEMS xla_headers ${instrumented})
  target_compile_options(${target} PRIVATE -w ${HLOFUZZ_XLA_SANITIZERS})
  target_link_libraries(${target} PRIVATE packaged_xla)
endforeach()
