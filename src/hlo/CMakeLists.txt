hlofuzz_library(hlo PROTO wire.proto DEPS hlofuzz_base SOURCES
  async.cc domain.cc editor.cc element_type.cc graph.cc input.cc module.cc
  opcodes.cc proto_reader.cc proto_writer.cc scanner.cc shape.cc step.cc
  text_reader.cc text_writer.cc wire_attributes.cc wire_fields.cc
  wire_header.cc wire_literal.cc wire_shape.cc wire_sharding.cc wire_values.cc)

hlofuzz_test(hlo DEPS hlofuzz_hlo
  SOURCES editor_test.cc proto_format_test.cc text_format_test.cc)
