// Conversions between pieces of HLO text and of the wire format. Each Parse
// function returns false on text that it cannot express.

#ifndef HLOFUZZ_HLO_WIRE_TEXT_H_
#define HLOFUZZ_HLO_WIRE_TEXT_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "hlo/module.h"
#include "hlo/text/scanner.h"
#include "hlo/wire/wire.pb.h"

namespace hlofuzz::wire {

using Message = google::protobuf::Message;

// Fields of our own, far above any number that XLA uses.
inline constexpr int kCarriedAttributeField = 50001;  // A StringMap::Entry.
inline constexpr int kIncompleteField = 50002;

// shape.cc
bool ParseShape(absl::string_view text, Shape& shape);
std::string PrintShape(const Shape& shape);

// literal.cc. The text is what stands inside "constant(...)".
bool ParseLiteral(absl::string_view text, const Shape& shape, Literal& literal);
// Nothing if the literal holds too few or too many values for its shape.
std::optional<std::string> PrintLiteral(const Literal& literal);

// dimensions.cc
// "1_2x3_4" is {{1, 2}, {3, 4}}. Empty if the text is anything else.
std::vector<std::vector<int64_t>> SplitDimensions(absl::string_view text);
bool ParsePadding(absl::string_view text, Instruction& out);
std::string PrintPadding(const Instruction& in);
bool ParseWindow(absl::string_view text, Instruction& out);
std::string PrintWindow(const Instruction& in);
bool ParseDimLabels(absl::string_view text, Instruction& out);
std::string PrintDimLabels(const Instruction& in);
bool ParseSlice(absl::string_view text, Instruction& out);
std::string PrintSlice(const Instruction& in);

// sharding.cc
bool ParseSharding(absl::string_view text, Sharding& sharding);
std::string PrintSharding(const Sharding& sharding);
bool ParseReplicaGroups(absl::string_view text, Instruction& instruction);
std::string PrintReplicaGroups(const Instruction& instruction);
// One text for all the spellings that XLA's domains treat as the same.
std::string CanonicalSharding(absl::string_view text);

// meshes.cc
std::string PrintMeshGroups(const MeshGroups& groups);
std::string PrintNamedSharding(const NamedSharding& sharding);

// fields.cc
// One field, whose spelling follows from its type and the style.
enum class Style {
  kPlain,      // Quoted strings, and enums as in the proto.
  kBareWord,   // A string without quotes.
  kLowerCase,  // An enum in lower case, without any "ALG_".
};
using FieldPath = std::vector<const google::protobuf::FieldDescriptor*>;
FieldPath FindField(const Message& message, absl::string_view dotted_path);
bool HasField(const Message& message, const FieldPath& path);
bool ParseField(absl::string_view text, const FieldPath& path, Style style,
                Message& message);
std::string PrintField(const Message& message, const FieldPath& path,
                       Style style);
// "{a=1 b="x"}", for a message of plain fields.
bool ParseFlatMessage(absl::string_view text, Message& message);
std::string PrintFlatMessage(const Message& message);
bool ParseStringMap(absl::string_view text, StringMap& map);
// Text has no way to write a key that isn't a word.
bool IsPrintableKey(absl::string_view key);
std::string PrintStringMap(const StringMap& map);
// What one form has and the other cannot express: an attribute travels in a
// field that XLA ignores, and unknown fields travel as bytes.
void Carry(const Attribute& attribute, Message& message);
void RestoreUnknownFields(const std::string& bytes, Message& message);
std::string TakeCarried(const Message& message, Attributes& attributes);

// values.cc: attributes with a syntax of their own. `print` returns an
// empty text if the instruction has no such attribute.
struct ValueCodec {
  const char* key;
  bool (*parse)(absl::string_view, Instruction&);
  std::string (*print)(const Instruction&);
};
absl::Span<const ValueCodec> ValueCodecs();

// attributes.cc. The instruction's opcode must be set.
void ParseAttributes(const Attributes& attributes, Instruction& instruction);
Attributes PrintAttributes(const Instruction& instruction);

// header.cc: the attributes and debug tables of a module.
void ParseHeader(const hlofuzz::Module& module, Module& proto);
void PrintHeader(const Module& proto, hlofuzz::Module& module);

template <typename Values>
std::string Braced(const Values& values) {
  return absl::StrCat("{", absl::StrJoin(values, ","), "}");
}

// Joins `print(item)` for each item.
template <typename Items, typename Print>
std::string Joined(const Items& items, absl::string_view separator,
                   Print print) {
  return absl::StrJoin(items, separator,
                       [&](std::string* out, const auto& item) {
                         absl::StrAppend(out, print(item));
                       });
}

template <typename Repeated>
bool ScanList(Scanner& scanner, Repeated* field, char open = '{',
              char close = '}') {
  const auto values = scanner.IntegerList(open, close);
  if (values) field->Add(values->begin(), values->end());
  return values.has_value();
}

// Reads all of "{item, item}", calling `scan_item(scanner)` for each.
template <typename ScanItem>
bool ParseItems(absl::string_view text, ScanItem scan_item) {
  Scanner scanner(text);
  if (!scanner.Eat('{')) return false;
  if (scanner.Peek() != '}') {
    do {
      if (!scan_item(scanner)) return false;
    } while (scanner.Eat(','));
  }
  return scanner.Eat('}') && scanner.AtEnd();
}

// Prints nested tuples as "(a, (b, c))". `children(node)` is null for a leaf.
template <typename Node, typename Children, typename PrintLeaf>
std::string PrintTree(const Node& root, Children children,
                      PrintLeaf print_leaf) {
  std::string out;
  std::vector<std::pair<const Node*, int>> stack = {{&root, 0}};
  while (!stack.empty()) {
    const Node& node = *stack.back().first;
    const int next = stack.back().second++;
    const auto* elements = children(node);
    if (elements != nullptr && next == 0) out += '(';
    if (elements == nullptr || next == elements->size()) {
      out += elements == nullptr ? print_leaf(node) : ")";
      stack.pop_back();
      continue;
    }
    if (next > 0) out += ", ";
    stack.push_back({&elements->Get(next), 0});
  }
  return out;
}

}  // namespace hlofuzz::wire

#endif  // HLOFUZZ_HLO_WIRE_TEXT_H_
