#include "hlo/instruction_count.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include <algorithm>
#include <array>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "hlo/wire/outline.pb.h"

namespace hlofuzz {
namespace {

constexpr std::array<bool, 256> kMattersToCensus = [] {
  std::array<bool, 256> table = {};
  for (uint8_t c : {'(', '{', '}', '"', '/'}) table[c] = true;
  return table;
}();

// The place of the last character of the string or comment that starts at `at`,
// or `at` if none does.
size_t EndOfQuoteOrComment(absl::string_view text, size_t at) {
  if (text[at] == '"') {
    while (++at < text.size() && text[at] != '"') at += text[at] == '\\';
    return at;
  }
  const absl::string_view opening = text.substr(at, 2);
  if (opening == "//") return std::min(text.find('\n', at), text.size());
  return opening == "/*" ? std::min(text.find("*/", at + 2), text.size()) + 1
                         : at;
}

void ForEachMessage(absl::string_view bytes, int field,
                    absl::FunctionRef<void(absl::string_view)> visit) {
  using google::protobuf::internal::WireFormatLite;
  google::protobuf::io::CodedInputStream input(
      reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  while (const uint32_t tag = input.ReadTag()) {
    if (tag != WireFormatLite::MakeTag(
                   field, WireFormatLite::WIRETYPE_LENGTH_DELIMITED)) {
      if (!WireFormatLite::SkipField(&input, tag)) return;
      continue;
    }
    int size = 0;
    if (!input.ReadVarintSizeAsInt(&size) || !input.Skip(size)) return;
    visit(bytes.substr(input.CurrentPosition() - size, size));
  }
}

}  // namespace

// An instruction has one opcode before a parenthesis, directly in its
// computation's braces.
bool TextHasMoreInstructionsThan(int64_t limit, absl::string_view text) {
  if (std::ssize(text) <= limit) return false;
  int64_t count = 0;
  int64_t depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (!kMattersToCensus[static_cast<uint8_t>(c)]) continue;
    if (c == '(') {
      count += depth == 1 && (absl::ascii_islower(text[at - 1]) ||
                              absl::ascii_isdigit(text[at - 1]));
      if (count > limit) return true;
    } else if (c == '{' || c == '}') {
      depth += c == '{' ? 1 : -1;
    } else {
      at = EndOfQuoteOrComment(text, at);
    }
  }
  return false;
}

bool ProtoHasMoreInstructionsThan(int64_t limit, absl::string_view bytes) {
  if (std::ssize(bytes) <= limit) return false;
  int64_t most = 0;
  const auto count_module = [&](absl::string_view module) {
    int64_t count = 0;
    ForEachMessage(module, outline::Module::kComputationsFieldNumber,
                   [&](absl::string_view computation) {
                     ForEachMessage(
                         computation,
                         outline::Computation::kInstructionsFieldNumber,
                         [&](absl::string_view) { ++count; });
                   });
    most = std::max(most, count);
  };
  count_module(bytes);
  // An HloSnapshot holds an HloProto under the number at which that holds its
  // module.
  ForEachMessage(bytes, outline::Hlo::kHloModuleFieldNumber,
                 [&](absl::string_view inner) {
                   count_module(inner);
                   ForEachMessage(inner, outline::Hlo::kHloModuleFieldNumber,
                                  count_module);
                 });
  return most > limit;
}

}  // namespace hlofuzz
