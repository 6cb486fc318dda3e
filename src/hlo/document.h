// What a case holds in place of a module: the input of a reader, which needn't
// be valid, or a message that describes something other than HLO.

#ifndef HLOFUZZ_HLO_DOCUMENT_H_
#define HLOFUZZ_HLO_DOCUMENT_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace hlofuzz {

// An empty message of the type that a document is meant as; null for text.
using Schema = const google::protobuf::Message*;

template <typename Message>
Schema SchemaOf() {
  return &Message::default_instance();
}

// XLA's HloModuleProto if XLA is linked, or else the part in wire.proto.
Schema ModuleProtoSchema();

struct Document {
  std::string bytes;
  Schema schema = nullptr;

  // Of those that it seems to hold, if it is meant as HLO.
  int64_t InstructionCount() const;
};

// A document as lines that survive an editor.
struct PrintedDocument {
  // "text", "proto-text", or "escaped" where those would lose something.
  std::string encoding;
  std::string lines;
};

PrintedDocument PrintDocument(const Document& document);

// An error starts with "line:", counting from `first_line`.
absl::StatusOr<Document> ReadDocument(const PrintedDocument& printed,
                                      Schema schema, int first_line = 1);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_DOCUMENT_H_
