#include "hlo/wire/reflection.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "base/status.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "google/protobuf/text_format.h"

#define HLOFUZZ_PROTOBUF_LOGS_WITH_ABSL (GOOGLE_PROTOBUF_VERSION >= 4022000)
#if HLOFUZZ_PROTOBUF_LOGS_WITH_ABSL
#include "absl/log/globals.h"
#else
#include "google/protobuf/stubs/logging.h"
#endif

namespace hlofuzz {
namespace {

// Protobuf's own limit for the binary form.
constexpr int kMaxMessageDepth = 100;

class Complaints : public google::protobuf::io::ErrorCollector {
 public:
#if HLOFUZZ_PROTOBUF_LOGS_WITH_ABSL
  void RecordError(int line, int column, absl::string_view message) override {
#else
  void AddError(int line, int column, const std::string& message) override {
#endif
    if (first_error.empty()) {
      first_error = absl::StrCat(line + 1, ":", column + 1, ": ", message);
    }
  }

#if HLOFUZZ_PROTOBUF_LOGS_WITH_ABSL
  void RecordWarning(int, int, absl::string_view message) override {
#else
  void AddWarning(int, int, const std::string& message) override {
#endif
    // That of an unknown field quotes its message's type, and then its name.
    const std::vector<absl::string_view> parts = absl::StrSplit(message, '"');
    if (skipped != nullptr && parts.size() == 5)
      skipped->push_back({std::string(parts[1]), std::string(parts[3])});
  }

  std::string first_error;
  std::vector<SkippedField>* skipped = nullptr;
};

// Protobuf logs each string field that isn't UTF-8.
class Quiet {
#if HLOFUZZ_PROTOBUF_LOGS_WITH_ABSL
 public:
  Quiet() { absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal); }
  ~Quiet() { absl::SetMinLogLevel(level_); }

 private:
  absl::LogSeverityAtLeast level_ = absl::MinLogLevel();
#else
  google::protobuf::LogSilencer silencer_;
#endif
};

}  // namespace

bool ParseBinary(absl::string_view bytes, Message& message) {
  const Quiet quiet;
  return message.ParseFromArray(bytes.data(), bytes.size());
}

std::unique_ptr<Message> ParseAs(const Message& schema,
                                 absl::string_view bytes) {
  std::unique_ptr<Message> message(schema.New());
  if (!ParseBinary(bytes, *message)) return nullptr;
  return message;
}

absl::Status ParseTextFormat(absl::string_view text, bool skip_unknown_fields,
                             Message& message,
                             std::vector<SkippedField>* skipped) {
  Complaints complaints;
  complaints.skipped = skipped;
  google::protobuf::TextFormat::Parser parser;
  parser.AllowUnknownField(skip_unknown_fields);
  parser.SetRecursionLimit(kMaxMessageDepth);
  parser.RecordErrorsTo(&complaints);
  return parser.ParseFromString(std::string(text), &message)
             ? absl::OkStatus()
             : Invalid(complaints.first_error);
}

std::string Serialized(const Message& message) {
  const Quiet quiet;
  std::string bytes;
  {
    google::protobuf::io::StringOutputStream stream(&bytes);
    google::protobuf::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    message.SerializeToCodedStream(&coded);
  }
  return bytes;
}

std::vector<const FieldDescriptor*> FieldsSetIn(const Message& message) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

std::vector<Message*> MessagesIn(Message& root) {
  std::vector<Message*> messages = {&root};
  for (size_t next = 0; next < messages.size(); ++next) {
    Message* outer = messages[next];
    const google::protobuf::Reflection& access = *outer->GetReflection();
    for (const FieldDescriptor* field : FieldsSetIn(*outer)) {
      if (field->message_type() == nullptr || field->is_map()) continue;
      if (!field->is_repeated()) {
        messages.push_back(access.MutableMessage(outer, field));
        continue;
      }
      for (int i = 0; i < access.FieldSize(*outer, field); ++i) {
        messages.push_back(access.MutableRepeatedMessage(outer, field, i));
      }
    }
  }
  return messages;
}

void EraseElements(Message& message, const FieldDescriptor* field, int first,
                   int count) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  const int size = access.FieldSize(message, field);
  count = std::min(count, size - first);
  for (int i = first + count; i < size; ++i) {
    access.SwapElements(&message, field, i - count, i);
  }
  for (int i = 0; i < count; ++i) access.RemoveLast(&message, field);
}

}  // namespace hlofuzz
