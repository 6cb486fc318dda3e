#include "hlo/document.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "google/protobuf/text_format.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/wire.pb.h"

namespace hlofuzz {
namespace {

constexpr size_t kLongestJoinedField = 120;
constexpr size_t kBytesPerEscapedLine = 32;

using Lines = std::vector<absl::string_view>;

Lines LinesOf(absl::string_view text) {
  return absl::StrSplit(text, '\n', absl::SkipEmpty());
}

// Groups the lines of protobuf's output by the fields at this indent.
std::vector<Lines> FieldsOf(absl::Span<const absl::string_view> lines,
                            size_t indent) {
  std::vector<Lines> fields;
  for (absl::string_view line : lines) {
    if (line[indent] != ' ' && line[indent] != '}') fields.emplace_back();
    fields.back().push_back(line);
  }
  return fields;
}

std::string OnOneLine(const Lines& lines) {
  return absl::StrJoin(lines, " ", [](std::string* out, auto line) {
    absl::StrAppend(out, absl::StripLeadingAsciiWhitespace(line));
  });
}

// Protobuf would spread an instruction over a dozen lines.
std::string PrintCompactly(const Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetHideUnknownFields(true);
  printer.SetUseShortRepeatedPrimitives(true);
  std::string spread;
  printer.PrintToString(message, &spread);
  std::string text;
  for (const Lines& field : FieldsOf(LinesOf(spread), 0)) {
    const std::string joined = OnOneLine(field);
    if (joined.size() <= kLongestJoinedField || field.size() == 1) {
      absl::StrAppend(&text, joined, "\n");
      continue;
    }
    absl::StrAppend(&text, field.front(), "\n");
    for (const Lines& inner :
         FieldsOf(absl::MakeSpan(field).subspan(1, field.size() - 2), 2)) {
      absl::StrAppend(&text, "  ", OnOneLine(inner), "\n");
    }
    text += "}\n";
  }
  return text;
}

// It must also be told from the comments of a header above it.
bool SurvivesAsText(absl::string_view text) {
  const absl::string_view content = absl::StripLeadingAsciiWhitespace(text);
  return !content.empty() && text.back() == '\n' &&
         !absl::StartsWith(content, "//") &&
         text.find('\n') >= text.size() - content.size() &&
         std::ranges::all_of(
             text, [](char c) { return absl::ascii_isprint(c) || c == '\n'; });
}

std::optional<PrintedDocument> PrintAsProto(const Document& document) {
  const auto message = ParseAs(*document.schema, document.bytes);
  if (message == nullptr) return std::nullopt;
  PrintedDocument printed = {"proto-text", PrintCompactly(*message)};
  const auto read = ReadDocument(printed, document.schema);
  if (!read.ok() || read->bytes != document.bytes) return std::nullopt;
  return printed;
}

absl::StatusOr<std::string> Unescape(absl::string_view text, int line_number) {
  std::string bytes;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    line = absl::StripAsciiWhitespace(line);
    std::string piece;
    if (!line.empty() &&
        (line.size() < 2 || line.front() != '"' || line.back() != '"' ||
         !absl::CUnescape(line.substr(1, line.size() - 2), &piece))) {
      return Invalid(line_number, ": expected a quoted string with C escapes");
    }
    bytes += piece;
    ++line_number;
  }
  return bytes;
}

}  // namespace

Schema ModuleProtoSchema() {
  static const Schema kSchema = [] {
    const auto* complete = google::protobuf::DescriptorPool::generated_pool()
                               ->FindMessageTypeByName("xla.HloModuleProto");
    return complete == nullptr
               ? SchemaOf<wire::Module>()
               : google::protobuf::MessageFactory::generated_factory()
                     ->GetPrototype(complete);
  }();
  return kSchema;
}

int64_t Document::InstructionCount() const {
  if (schema == nullptr) {
    return std::ranges::count_if(LinesOf(bytes), [](absl::string_view line) {
      return absl::StrContains(line, " = ");
    });
  }
  wire::Module proto;
  int64_t count = 0;
  if (schema == ModuleProtoSchema() && ParseBinary(bytes, proto)) {
    for (const wire::Computation& computation : proto.computations()) {
      count += computation.instructions_size();
    }
  }
  return count;
}

PrintedDocument PrintDocument(const Document& document) {
  const std::string& bytes = document.bytes;
  if (document.schema == nullptr) {
    if (SurvivesAsText(bytes)) return {"text", bytes};
  } else if (std::optional<PrintedDocument> printed = PrintAsProto(document)) {
    return *std::move(printed);
  }
  PrintedDocument printed = {"escaped"};
  for (size_t i = 0; i < bytes.size(); i += kBytesPerEscapedLine) {
    absl::StrAppend(&printed.lines, "\"",
                    absl::CEscape(bytes.substr(i, kBytesPerEscapedLine)),
                    "\"\n");
  }
  return printed;
}

absl::StatusOr<Document> ReadDocument(const PrintedDocument& printed,
                                      Schema schema, int first_line) {
  std::string text =
      absl::StrReplaceAll(printed.lines, {{"\r\n", "\n"}, {"\r", "\n"}});
  if (printed.encoding == "escaped") {
    HLOFUZZ_ASSIGN_OR_RETURN(std::string bytes, Unescape(text, first_line));
    return Document{std::move(bytes), schema};
  }
  if (printed.encoding != (schema == nullptr ? "text" : "proto-text")) {
    return Invalid(first_line, ": this property's input has no encoding '",
                   OneLine(printed.encoding, 40), "'");
  }
  if (schema == nullptr) {
    if (!absl::EndsWith(text, "\n")) text += '\n';
    return Document{std::move(text)};
  }
  const std::unique_ptr<Message> message(schema->New());
  HLOFUZZ_RETURN_IF_ERROR(ParseTextFormat(
      std::string(first_line - 1, '\n') + text,
      /*skip_unknown_fields=*/schema == SchemaOf<wire::Module>(), *message));
  return Document{Serialized(*message), schema};
}

}  // namespace hlofuzz
