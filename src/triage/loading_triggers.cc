#include "triage/loading_triggers.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "generators/proto_damage.h"
#include "hlo/reflection.h"
#include "hlo/text_spans.h"
#include "hlo/wire.pb.h"
#include "reference/loading.h"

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

Removed WithNumberedNames(const Case& original) {
  if (original.Has(Verb::kNumberNames) || original.Has(Verb::kUseBuilder)) {
    return std::nullopt;
  }
  Case numbered = original;
  numbered.steps.insert(numbered.steps.begin(), {Verb::kNumberNames});
  return numbered;
}

// XLA gives a computation the id of its root, and only its builder doesn't.
Removed WithIdsOfTheirOwn(const Case& original) {
  const absl::string_view numbering = original.Setting(
      Verb::kRenumber, original.Has(Verb::kUseBuilder) ? "counted" : "by-root");
  if (IsOneOf(numbering, {"counted", "scattered"})) return std::nullopt;
  Case renumbered = original;
  renumbered.steps.push_back({Verb::kRenumber, {"counted"}});
  return renumbered;
}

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

Removed WithoutEmptySchedule(const Case& original) {
  const auto graph = reference::GraphOfProto(original.document->bytes);
  wire::Module proto;
  if (!graph || !graph->schedule || !graph->schedule->empty() ||
      !ParseBinary(original.document->bytes, proto)) {
    return std::nullopt;
  }
  proto.clear_schedule();
  return WithBytes(original, Serialized(proto));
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

}  // namespace hlofuzz
