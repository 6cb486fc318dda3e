// Cases that are one protobuf message.

#ifndef HLOFUZZ_PROPERTIES_DOCUMENTS_H_
#define HLOFUZZ_PROPERTIES_DOCUMENTS_H_

#include "base/status.h"
#include "hlo/step.h"
#include "hlo/wire/reflection.h"

namespace hlofuzz {

template <typename Type>
Case CaseOf(const Type& message) {
  return {.document = Document{Serialized(message), SchemaOf<Type>()}};
}

template <typename Type>
absl::StatusOr<Type> MessageOf(const Case& test_case) {
  Type message;
  if (ParseBinary(test_case.document->bytes, message)) return message;
  return Invalid("the case is no ", std::string(message.GetTypeName()));
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_DOCUMENTS_H_
