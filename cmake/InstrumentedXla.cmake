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
  service/hlo_domain_map.cc service/hlo_domain_remover.cc
  service/hlo_domain_verifier.cc shape.cc shape_util.cc)
list(TRANSFORM reader_sources PREPEND "${XLA_SOURCE_DIR}/xla/")
list(TRANSFORM graph_sources PREPEND "${XLA_SOURCE_DIR}/xla/")

add_library(instrumented_xla OBJECT ${reader_sources} ${graph_sources})
hlofuzz_guide_fuzzer(READER ${reader_sources})
hlofuzz_guide_fuzzer(GRAPH ${graph_sources})
hlofuzz_precompile(xla_headers <xla/hlo/ir/hlo_instructions.h>
  <xla/hlo/ir/hlo_module.h>)
target_precompile_headers(instrumented_xla REUSE_FROM xla_headers)
foreach(target IN ITEMS xla_headers instrumented_xla)
  target_compile_options(${target} PRIVATE -w ${HLOFUZZ_XLA_SANITIZERS})
  target_link_libraries(${target} PRIVATE packaged_xla)
endforeach()
target_include_directories(instrumented_xla
  PRIVATE "${PROJECT_SOURCE_DIR}/fuzz/xla_shims")
