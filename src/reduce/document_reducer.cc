#include "reduce/document_reducer.h"

#include <algorithm>
#include <functional>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "generators/loading/proto_damage.h"
#include "hlo/text/spans.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/renumber.h"

namespace hlofuzz {
namespace {

Spans ByteSpans(absl::string_view bytes) {
  Spans spans;
  for (size_t i = 0; i < bytes.size(); ++i) spans.push_back(bytes.substr(i, 1));
  return spans;
}

// Of each instruction, what follows its shape.
Spans OperationSpans(absl::string_view text) {
  Spans spans;
  for (absl::string_view line : LineSpans(text)) {
    const Spans opcodes = OpcodeSpans(line);
    if (opcodes.empty()) continue;
    spans.push_back(absl::StripTrailingAsciiWhitespace(
        line.substr(opcodes[0].data() - line.data())));
  }
  return spans;
}

// Each element of a list, with the comma before it.
Spans ElementSpans(absl::string_view text) {
  Spans spans;
  for (size_t comma = text.find(','); comma != text.npos;
       comma = text.find(',', comma + 1)) {
    spans.push_back(
        text.substr(comma, text.find_first_of(",)]}\n", comma + 1) - comma));
  }
  return spans;
}

// From each line that ends with a brace to the one that closes it.
Spans ComputationSpans(absl::string_view text) {
  Spans spans;
  for (absl::string_view group : GroupSpans(text)) {
    if (!absl::StartsWith(group, "{\n")) continue;
    const size_t brace = group.data() - text.data();
    const size_t start = text.rfind('\n', brace) + 1;
    spans.push_back(text.substr(start, brace + group.size() + 1 - start));
  }
  return spans;
}

Spans InsideSpans(absl::string_view text) {
  Spans spans = GroupSpans(text);
  for (auto& span : spans) span = span.substr(1, span.size() - 2);
  return spans;
}

// What referred to it, as an operand or the root, gets its neighbour.
void RemoveInstruction(wire::Module& proto, int computation, int position) {
  wire::Computation& parent = *proto.mutable_computations(computation);
  auto& list = *parent.mutable_instructions();
  if (list.size() < 2) return;
  const int64_t gone = list[position].id();
  list.erase(list.begin() + position);
  const int64_t neighbour = list[std::max(position - 1, 0)].id();
  if (parent.root_id() == gone) parent.set_root_id(neighbour);
  for (wire::Instruction& user : list) {
    std::ranges::replace(*user.mutable_operand_ids(), gone, neighbour);
  }
  if (proto.schedule().sequences().count(parent.id()) == 0) return;
  auto& ids = *(*proto.mutable_schedule()->mutable_sequences())[parent.id()]
                   .mutable_instruction_ids();
  ids.erase(std::remove(ids.begin(), ids.end(), gone), ids.end());
}

void KeepOnly(wire::Module& proto, int computation) {
  const wire::Computation entry = proto.computations(computation);
  proto.clear_computations();
  *proto.add_computations() = entry;
  proto.set_entry_computation_id(entry.id());
}

class DocumentReducer {
 public:
  DocumentReducer(Document document,
                  absl::FunctionRef<bool(const Document&)> still_fails,
                  absl::FunctionRef<bool()> must_stop)
      : best_(std::move(document)),
        still_fails_(still_fails),
        must_stop_(must_stop) {}

  Document Run() && {
    for (size_t before = SIZE_MAX; before != accepted_ && !must_stop_();) {
      before = accepted_;
      if (best_.schema == nullptr) {
        ReduceText();
      } else if (MakeCanonical()) {
        ReduceFields();
        if (best_.schema == ModuleProtoSchema()) SimplifyModule();
      } else {
        DeleteRuns(ByteSpans);
      }
    }
    if (best_.schema == nullptr) TidyText();
    return std::move(best_);
  }

 private:
  // Never trying the same bytes twice keeps changes from undoing each other.
  bool Try(std::string bytes) {
    if (bytes == best_.bytes || must_stop_() ||
        !tried_.insert(StableHash(bytes)).second) {
      return false;
    }
    Document candidate = {std::move(bytes), best_.schema};
    if (!still_fails_(candidate)) return false;
    tried_.insert(StableHash(best_.bytes));
    best_ = std::move(candidate);
    ++accepted_;
    return true;
  }

  using Finder = Spans (*)(absl::string_view);

  // Halves, then quarters and so on, of spans that don't overlap.
  void DeleteRuns(Finder find) {
    Spans spans = find(best_.bytes);
    for (size_t run = spans.size() / 2; run > 0 && !must_stop_(); run /= 2) {
      for (size_t start = 0; start < spans.size();) {
        const char* first = spans[start].data();
        const absl::string_view last =
            spans[std::min(start + run, spans.size()) - 1];
        const absl::string_view all(first, last.data() + last.size() - first);
        if (Try(WithReplaced(best_.bytes, all, ""))) {
          spans = find(best_.bytes);
        } else {
          start += run;
        }
      }
    }
  }

  // Only by what is shorter, or as long and earlier in the alphabet.
  void ReplaceEach(Finder find, absl::string_view simple) {
    Spans spans = find(best_.bytes);
    for (size_t i = 0; i < spans.size() && !must_stop_();) {
      if (std::pair(simple.size(), simple) <
              std::pair(spans[i].size(), spans[i]) &&
          Try(WithReplaced(best_.bytes, spans[i], simple))) {
        spans = find(best_.bytes);
      } else {
        ++i;
      }
    }
  }

  void ReduceText() {
    ReplaceEach(ComputationSpans, "");
    DeleteRuns(LineSpans);
    ReplaceEach(InsideSpans, "");
    ReplaceEach(OperationSpans, "parameter(0)");
    ReplaceEach(AttributeSpans, "");
    ReplaceEach(ArrayShapeSpans, "f32[]");
    ReplaceEach(ElementSpans, "");
    ReplaceEach(GroupSpans, "");
    for (const char* number : {"0", "1", "2"}) ReplaceEach(NumberSpans, number);
    // Taking out single tokens also spoils text that reads well.
    const auto count = [&](char c) {
      return std::ranges::count(best_.bytes, c);
    };
    if (count('(') != count(')') || count('[') != count(']') ||
        PrintDocument({best_.bytes + "\n"}).encoding != "text") {
      DeleteRuns(TokenSpans);
      DeleteRuns(ByteSpans);
    }
  }

  // A reader stops at the fault, so the reduction has cut off the end.
  void TidyText() {
    std::string text(absl::StripAsciiWhitespace(best_.bytes));
    tried_.clear();
    const bool is_open =
        std::ranges::count(text, '{') > std::ranges::count(text, '}');
    if (!is_open || !Try(text + "\n}\n")) Try(text + "\n");
  }

  // Whether the bytes are, or can be made, what their fields alone would give.
  bool MakeCanonical() {
    const auto message = ParseAs(*best_.schema, best_.bytes);
    if (message == nullptr) return false;
    message->DiscardUnknownFields();
    const std::string canonical = Serialized(*message);
    return canonical == best_.bytes || Try(canonical);
  }

  // The messages inside one come after it, so its number survives its edits.
  bool TryEdit(size_t number, absl::FunctionRef<void(Message&)> edit) {
    const auto root = ParseAs(*best_.schema, best_.bytes);
    edit(*MessagesIn(*root)[number]);
    return Try(Serialized(*root));
  }

  void ReduceFields() {
    for (size_t number = 0; !must_stop_(); ++number) {
      const auto root = ParseAs(*best_.schema, best_.bytes);
      const std::vector<Message*> messages = MessagesIn(*root);
      if (number >= messages.size()) return;
      const Message& message = *messages[number];
      for (const FieldDescriptor* field : FieldsSetIn(message)) {
        if (TryEdit(number, [&](Message& m) {
              m.GetReflection()->ClearField(&m, field);
            })) {
          continue;
        }
        if (field->is_repeated()) {
          DeleteElements(number, field,
                         message.GetReflection()->FieldSize(message, field));
        } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_INT64) {
          TryEdit(number, [&](Message& m) {
            m.GetReflection()->SetInt64(&m, field, 1);
          });
        }
      }
    }
  }

  // From the end, since later elements refer to earlier ones.
  void DeleteElements(size_t number, const FieldDescriptor* field, int size) {
    for (int run = size / 2; run > 0 && !must_stop_(); run /= 2) {
      for (int start = size - run; start >= 0; start -= run) {
        if (TryEdit(number,
                    [&](Message& m) { EraseElements(m, field, start, run); })) {
          size -= run;
        }
      }
    }
  }

  bool TryProto(const wire::Module& proto) {
    const auto whole = ParseAs(*best_.schema, Serialized(proto));
    return whole != nullptr && Try(Serialized(*whole));
  }

  // Changes that take several fields at once.
  void SimplifyModule() {
    wire::Module proto;
    if (!ParseBinary(best_.bytes, proto)) return;
    const auto attempt = [&](absl::FunctionRef<void(wire::Module&)> change) {
      wire::Module changed = proto;
      change(changed);
      if (TryProto(changed)) proto = std::move(changed);
    };
    char name = 'a';
    for (int c = 0; c < proto.computations_size() && !must_stop_(); ++c) {
      if (proto.computations_size() > 1) {
        attempt([&](wire::Module& m) { KeepOnly(m, c); });
        if (proto.computations_size() == 1) c = 0;
      }
      for (int i = proto.computations(c).instructions_size() - 1; i >= 0; --i) {
        const auto member = [&](wire::Module& m) -> wire::Instruction& {
          return *m.mutable_computations(c)->mutable_instructions(i);
        };
        // An operand can't just go, but it can lose its own.
        attempt([&](wire::Module& m) { MakeConstant(member(m)); });
        attempt([&](wire::Module& m) {
          member(m).clear_shape();
          member(m).mutable_shape()->set_element_type(wire::F32);
        });
        if (member(proto).name().size() > 1 && name <= 'z') {
          attempt([&](wire::Module& m) {
            member(m).set_name(std::string(1, name++));
          });
        }
        attempt([&](wire::Module& m) { RemoveInstruction(m, c, i); });
      }
    }
    if (const auto dense = Renumber(Serialized(proto), "dense");
        dense.ok() && dense->size() < best_.bytes.size()) {
      attempt([&](wire::Module& m) { ParseBinary(*dense, m); });
    }
  }

  Document best_;
  absl::FunctionRef<bool(const Document&)> still_fails_;
  absl::FunctionRef<bool()> must_stop_;
  absl::flat_hash_set<uint64_t> tried_;
  size_t accepted_ = 0;
};

}  // namespace

Document ReduceDocument(Document document,
                        absl::FunctionRef<bool(const Document&)> still_fails,
                        absl::FunctionRef<bool()> must_stop) {
  return DocumentReducer(std::move(document), still_fails, must_stop).Run();
}

}  // namespace hlofuzz
