set(graph_sources domain.cc editor.cc graph.cc module.cc opcodes.cc shape.cc
  text/scanner.cc)
set(reader_sources array.cc async.cc document.cc element_type.cc input.cc step.cc
  text/pasted.cc text/reader.cc wire/attributes.cc wire/details.cc wire/dimensions.cc
  wire/fields.cc wire/header.cc wire/left_out.cc wire/literal.cc wire/meshes.cc
  wire/reader.cc wire/shape.cc wire/sharding.cc wire/snapshot.cc wire/values.cc)

hlofuzz_library(hlo PROTO node_graph.proto scripts.proto session.proto
  wire/outline.proto wire/wire.proto
  DEPS hlofuzz_base PRIVATE_DEPS Boost::iostreams
  SOURCES ${graph_sources} ${reader_sources}
  arguments.cc dump/gzip.cc dump/names.cc dump/source_lines.cc
  instruction_count.cc mesh/collectives.cc mesh/devices.cc
  mesh/sharding.cc mesh/from_shardy.cc packed_array.cc
  text/comment_header.cc text/spans.cc text/writer.cc
  wire/reflection.cc wire/renumber.cc wire/writer.cc)
hlofuzz_add_folder(hlofuzz_hlo memory)
hlofuzz_guide_fuzzer(GRAPH ${graph_sources})
hlofuzz_guide_fuzzer(READER ${reader_sources})

hlofuzz_test(hlo DEPS hlofuzz_hlo
  SOURCES editor_test.cc mesh/devices_test.cc text/format_test.cc wire/format_test.cc
  wire/newer_test.cc wire/snapshot_test.cc)
