#include "generators/mutation/fields.h"

#include <cmath>

#include "generators/mutation/vocabulary.h"

namespace hlofuzz {
namespace {

constexpr int kAppend = -1;
// How far a new message is filled in.
constexpr int kMostNewFields = 6;

// One value of a message: a singular field, or an element of a repeated one.
struct Slot {
  Message* message;
  const FieldDescriptor* field;
  int index = kAppend;
};

const FieldDescriptor* PickField(const Message& message, Tape& tape) {
  const auto& type = *message.GetDescriptor();
  return type.field_count() == 0 ? nullptr
                                 : type.field(tape.Draw(type.field_count()));
}

std::string DrawString(const FieldDescriptor& field, std::string present,
                       Tape& tape) {
  if (field.name() == "opcode") return std::string(tape.Pick(OpcodeWords()));
  if (field.name() == "shape") return std::string(tape.Pick(ShapeWords()));
  // Literals keep the values of narrow types as bytes.
  if (tape.Chance(50)) {
    present.resize(tape.Draw(9), 'a' + tape.Draw(3));
    return present;
  }
  return std::string(tape.Pick(OtherWords()));
}

// Returns the slot's message if it holds one.
Message* Fill(const Slot& slot, Tape& tape) {
  static constexpr double kReals[] = {0, 1, -1, 0.5, 1e30, INFINITY, NAN};
  const auto& [message, field, index] = slot;
  const google::protobuf::Reflection& access = *message->GetReflection();
  const bool appends = field->is_repeated() && index == kAppend;
// Reflection has three functions for each type. `value` may use `present`.
#define HLOFUZZ_FILL(Type, value)                                \
  {                                                              \
    using Value = decltype(access.Get##Type(*message, field));   \
    [[maybe_unused]] const Value present =                       \
        appends ? Value()                                        \
        : field->is_repeated()                                   \
            ? access.GetRepeated##Type(*message, field, index)   \
            : access.Get##Type(*message, field);                 \
    appends ? access.Add##Type(message, field, value)            \
    : field->is_repeated()                                       \
        ? access.SetRepeated##Type(message, field, index, value) \
        : access.Set##Type(message, field, value);               \
    return nullptr;                                              \
  }
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      HLOFUZZ_FILL(Int32, DrawNumber(present, tape))
    case FieldDescriptor::CPPTYPE_INT64:
      HLOFUZZ_FILL(Int64, DrawNumber(present, tape))
    case FieldDescriptor::CPPTYPE_UINT32:
      HLOFUZZ_FILL(UInt32, DrawNumber(present, tape))
    case FieldDescriptor::CPPTYPE_UINT64:
      HLOFUZZ_FILL(UInt64, DrawNumber(present, tape))
    case FieldDescriptor::CPPTYPE_DOUBLE:
      HLOFUZZ_FILL(Double, tape.Pick(kReals))
    case FieldDescriptor::CPPTYPE_FLOAT:
      HLOFUZZ_FILL(Float, tape.Pick(kReals))
    case FieldDescriptor::CPPTYPE_BOOL:
      HLOFUZZ_FILL(Bool, !present)
    case FieldDescriptor::CPPTYPE_ENUM:
      // Now and then one past the last, which proto3 lets through.
      HLOFUZZ_FILL(EnumValue, tape.Draw(field->enum_type()->value_count() +
                                        tape.Chance(25)))
    case FieldDescriptor::CPPTYPE_STRING:
      HLOFUZZ_FILL(String, DrawString(*field, present, tape))
    case FieldDescriptor::CPPTYPE_MESSAGE:
      break;
  }
#undef HLOFUZZ_FILL
  if (appends) return access.AddMessage(message, field);
  return field->is_repeated()
             ? access.MutableRepeatedMessage(message, field, index)
             : access.MutableMessage(message, field);
}

// A message gets a few fields too, or it would seldom be more than empty.
void FillDeeply(Slot slot, Tape& tape) {
  Message* inner = Fill(slot, tape);
  for (int count = tape.Draw(kMostNewFields + 1); inner != nullptr && count > 0;
       --count) {
    const FieldDescriptor* field = PickField(*inner, tape);
    if (field == nullptr) return;
    Message* deeper = Fill({inner, field}, tape);
    if (deeper != nullptr && tape.Chance(50)) inner = deeper;
  }
}

void ChangeField(Message& message, Tape& tape) {
  const std::vector<const FieldDescriptor*> set = FieldsSetIn(message);
  const FieldDescriptor* field = set.empty() || tape.Chance(45)
                                     ? PickField(message, tape)
                                     : tape.Pick(set);
  if (field == nullptr) return;
  const google::protobuf::Reflection& access = *message.GetReflection();
  const int size = field->is_repeated() ? access.FieldSize(message, field) : 0;
  const int index = size == 0 ? kAppend : tape.Draw(size);
  switch (size == 0 ? tape.Chance(12) : tape.Draw(8)) {
    case 1:
      return access.ClearField(&message, field);
    case 2:
      return EraseElements(message, field, index, 1);
    case 3:
      return access.SwapElements(&message, field, index, tape.Draw(size));
    case 4:
    case 5:
      return FillDeeply({&message, field}, tape);
    default:
      return FillDeeply({&message, field, index}, tape);
  }
}

// Overwrites or merges with a message of the same type from the donor.
bool CrossOver(Message& message, Message& donor, Tape& tape) {
  std::vector<Message*> alike = MessagesIn(donor);
  std::erase_if(alike, [&](const Message* other) {
    return other->GetDescriptor() != message.GetDescriptor();
  });
  if (alike.empty()) return false;
  if (tape.Chance(60)) message.Clear();
  message.MergeFrom(*tape.Pick(alike));
  return true;
}

}  // namespace

std::string MutateFields(const Message& schema, absl::string_view input,
                         absl::string_view donor, Tape& tape) {
  std::unique_ptr<Message> root = ParseAs(schema, input);
  if (root == nullptr) root.reset(schema.New());
  // Of two, the one with more fields to try.
  const std::vector<Message*> messages = MessagesIn(*root);
  Message* target = tape.Pick(messages);
  if (Message* other = tape.Pick(messages);
      tape.Chance(50) && other->GetDescriptor()->field_count() >
                             target->GetDescriptor()->field_count()) {
    target = other;
  }
  const auto source = tape.Chance(15) ? ParseAs(schema, donor) : nullptr;
  if (source == nullptr || !CrossOver(*target, *source, tape)) {
    ChangeField(*target, tape);
  }
  return Serialized(*root);
}

}  // namespace hlofuzz
