// Protobuf messages of any type.

#ifndef HLOFUZZ_HLO_WIRE_REFLECTION_H_
#define HLOFUZZ_HLO_WIRE_REFLECTION_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"

namespace hlofuzz {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// Logs nothing about bytes that don't parse.
bool ParseBinary(absl::string_view bytes, Message& message);
// A message of the schema's type, or null if the bytes are none.
std::unique_ptr<Message> ParseAs(const Message& schema,
                                 absl::string_view bytes);

struct SkippedField {
  std::string message;  // The full name of its type.
  std::string name;
};
// An error starts with "line:column". Those that it skips go to `skipped`.
absl::Status ParseTextFormat(absl::string_view text, bool skip_unknown_fields,
                             Message& message,
                             std::vector<SkippedField>* skipped = nullptr);

// Equal messages give equal bytes.
std::string Serialized(const Message& message);

// The message and all in it, outer ones first. A map's entries are left out,
// since reflection cannot edit them in place.
std::vector<Message*> MessagesIn(Message& root);

std::vector<const FieldDescriptor*> FieldsSetIn(const Message& message);

// Takes up to `count` elements out of a repeated field.
void EraseElements(Message& message, const FieldDescriptor* field, int first,
                   int count);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_WIRE_REFLECTION_H_
