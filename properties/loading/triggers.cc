#include "properties/loading/triggers.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "generators/loading/proto_damage.h"
#include "hlo/text/spans.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/wire.pb.h"

namespace hlofuzz {
namespace {

using Removed = std::optional<Case>;

bool Has(const Names& names, absl::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

Removed WithBytes(const Case& original, std::string bytes) {
  if (bytes == original.document->bytes) return std::nullopt;
  return Case{.document =
                  Document{std::move(bytes), original.document->schema}};
}

// `rewrite` is given each line, and returns what stands in its place.
template <typename Rewrite>
Removed WithLines(const Case& original, Rewrite rewrite) {
  std::string text;
  for (absl::string_view line : LineSpans(original.document->bytes)) {
    text += rewrite(line);
  }
  return WithBytes(original, std::move(text));
}

}  // namespace

Removed WithoutNegativeZeros(const Case& original) {
  Removed result;
  for (InstructionId id = 0; id < original.module.instructions.size(); ++id) {
    const std::string& literal = original.module[id].literal;
    for (absl::string_view token : TokenSpans(literal)) {
      double value = 0;
      if (token[0] != '-' || !absl::SimpleAtod(token, &value) || value != 0) {
        continue;
      }
      if (!result) result = original;
      result->module[id].literal[token.data() - literal.data()] = '0';
    }
  }
  return result;
}

Removed WithoutEscapesInFrontendAttributes(const Case& original) {
  Case plain = original;
  int replaced = 0;
  const auto simplify = [&](Attributes& attributes) {
    for (auto& [key, value] : attributes) {
      if (key != "frontend_attributes") continue;
      replaced += absl::StrReplaceAll({{R"(\")", "_"}, {R"(\\)", "_"}}, &value);
    }
  };
  simplify(plain.module.attributes);
  for (Instruction& instruction : plain.module.instructions) {
    simplify(instruction.attributes);
  }
  return replaced > 0 ? Removed(std::move(plain)) : std::nullopt;
}

Removed WithoutHugeNumbers(const Case& original) {
  if (!original.document || original.document->schema) return std::nullopt;
  constexpr size_t kHugeDigits = 5;
  const std::string& bytes = original.document->bytes;
  std::string text = bytes;
  for (absl::string_view number : NumberSpans(bytes)) {
    if (number.size() < kHugeDigits) continue;
    std::fill_n(text.begin() + (number.data() - bytes.data()), number.size(),
                '0');
  }
  return WithBytes(original, std::move(text));
}

Removed WithoutOpcodes(const Case& original, const Names& opcodes) {
  if (!original.document) return std::nullopt;
  if (original.document->schema == nullptr) {
    return WithLines(original, [&](absl::string_view line) {
      for (absl::string_view word : TokenSpans(line)) {
        if (!Has(opcodes, word)) continue;
        return absl::StrCat(line.substr(0, word.data() - line.data()),
                            "custom-call(), custom_call_target=\"\"\n");
      }
      return std::string(line);
    });
  }
  wire::Module proto;
  bool found = false;
  ParseBinary(original.document->bytes, proto);
  for (wire::Computation& computation : *proto.mutable_computations()) {
    for (wire::Instruction& member : *computation.mutable_instructions()) {
      if (!Has(opcodes, member.opcode())) continue;
      MakeConstant(member);
      found = true;
    }
  }
  return found ? WithBytes(original, Serialized(proto)) : std::nullopt;
}

Removed WithoutWords(const Case& original, const Names& words) {
  if (!original.document || original.document->schema) return std::nullopt;
  const std::string& bytes = original.document->bytes;
  std::string text = bytes;
  for (absl::string_view word : TokenSpans(bytes)) {
    if (Has(words, word)) text[word.data() - bytes.data()] = '_';
  }
  return WithBytes(original, std::move(text));
}

Removed WithoutAttributes(const Case& original, const Names& keys) {
  if (!original.document) {
    Case bare = original;
    size_t erased = 0;
    for (Instruction& instruction : bare.module.instructions) {
      erased += std::erase_if(instruction.attributes,
                              [&](auto& a) { return Has(keys, a.key); });
    }
    return erased > 0 ? Removed(std::move(bare)) : std::nullopt;
  }
  const Document& document = *original.document;
  if (document.schema == nullptr) return WithoutWords(original, keys);
  const auto root = ParseAs(*document.schema, document.bytes);
  if (root == nullptr) return std::nullopt;
  bool found = false;
  // Inner ones first, since clearing a field frees them.
  std::vector<Message*> messages = MessagesIn(*root);
  for (; !messages.empty(); messages.pop_back()) {
    for (const FieldDescriptor* field : FieldsSetIn(*messages.back())) {
      if (!Has(keys, field->name())) continue;
      messages.back()->GetReflection()->ClearField(messages.back(), field);
      found = true;
    }
  }
  return found ? WithBytes(original, Serialized(*root)) : std::nullopt;
}

Removed WithoutLines(const Case& original, const Names& pieces) {
  if (!original.document || original.document->schema) return std::nullopt;
  return WithLines(original, [&](absl::string_view line) {
    const bool has_one = std::ranges::any_of(
        pieces, [&](auto& piece) { return absl::StrContains(line, piece); });
    return std::string(has_one ? "" : line);
  });
}

std::vector<Names> SuggestOpcodes(const Case& example) {
  std::vector<Names> opcodes;
  if (!example.document) return opcodes;
  const Document& document = *example.document;
  if (document.schema == nullptr) {
    for (absl::string_view opcode : OpcodeSpans(document.bytes))
      opcodes.push_back({std::string(opcode)});
  } else if (wire::Module proto; document.schema == ModuleProtoSchema() &&
                                 ParseBinary(document.bytes, proto)) {
    for (const wire::Computation& computation : proto.computations()) {
      for (const wire::Instruction& member : computation.instructions())
        opcodes.push_back({member.opcode()});
    }
  }
  // Nearly every module has these.
  std::erase_if(opcodes, [](const Names& names) {
    return IsOneOf(names[0], {"parameter", "constant"});
  });
  std::ranges::reverse(opcodes);
  return opcodes;
}

std::vector<Names> SuggestAttributes(const Case& example) {
  std::vector<Names> keys;
  if (!example.document) {
    for (const Instruction& instruction : example.module.instructions) {
      for (const Attribute& attribute : instruction.attributes)
        keys.push_back({attribute.key});
    }
  } else if (const Document& document = *example.document;
             document.schema == nullptr) {
    for (absl::string_view attribute : AttributeSpans(document.bytes))
      keys.push_back({std::string(TokenSpans(attribute)[1])});
  } else if (const auto root = ParseAs(*document.schema, document.bytes)) {
    for (const Message* message : MessagesIn(*root)) {
      for (const FieldDescriptor* field : FieldsSetIn(*message))
        keys.push_back({std::string(field->name())});
    }
  }
  // An inner field takes less with it.
  std::ranges::reverse(keys);
  return keys;
}

}  // namespace hlofuzz
