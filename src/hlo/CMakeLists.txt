set(graph_sources domain.cc editor.cc graph.cc module.cc opcodes.cc
  scanner.cc shape.cc)
set(reader_sources array.cc async.cc document.cc element_type.cc input.cc proto_reader.cc
  step.cc text_reader.cc wire_attributes.cc wire_details.cc wire_fields.cc
  wire_header.cc wire_literal.cc wire_shape.cc wire_sharding.cc wire_values.cc)

hlofuzz_library(hlo PROTO node_graph.proto outline.proto session.proto wire.proto
  DEPS hlofuzz_base SOURCES ${graph_sources} ${reader_sources}
  census.cc proto_writer.cc reflection.cc renumber.cc text_spans.cc text_writer.cc)
hlofuzz_guide_fuzzer(GRAPH ${graph_sources})
hlofuzz_guide_fuzzer(READER ${reader_sources})

hlofuzz_test(hlo DEPS hlofuzz_hlo
  SOURCES editor_test.cc proto_format_test.cc text_format_test.cc)
