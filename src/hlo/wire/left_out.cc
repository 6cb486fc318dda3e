#include "hlo/wire/left_out.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "google/protobuf/unknown_field_set.h"
#include "hlo/wire/text.h"

namespace hlofuzz::wire {
namespace {

struct HarmlessField {
  const char* message;
  const char* name;
  int number;
};

// Those of XLA's that wire.proto lacks and that change no result.
constexpr HarmlessField kHarmlessFields[] = {
    {"Module", "cross_program_prefetches", 10},
    {"Module", "is_dynamic", 11},
    {"Module", "spmd_output_sharding", 12},
    {"Module", "profile_info", 13},
    {"Module", "spmd_parameters_shardings", 14},
    {"Module", "use_auto_spmd_partitioning", 16},
    {"Module", "original_value_recovery_table", 20},
    {"Module", "device_type", 21},
    {"Module", "pjrt_id", 23},
    {"Module", "debug_attributes", 24},
    {"Instruction", "statistics_viz", 82},
    {"Instruction", "original_value", 88},
    {"Sharding", "tile_shape", 2},
    {"Sharding", "metadata", 7},
    {"NamedSharding", "metadata", 6},
};

// `is_it` takes a HarmlessField.
template <typename IsIt>
bool IsHarmless(absl::string_view full_type, IsIt is_it) {
  const absl::string_view type = absl::StripPrefix(full_type, "hlofuzz.wire.");
  return IsOneOf(type, {"Snapshot", "Hlo", "Metadata"}) ||
         absl::StartsWith(type, "StackFrameIndex") ||
         std::ranges::any_of(kHarmlessFields, [&](const HarmlessField& field) {
           return type == field.message && is_it(field);
         });
}

bool HasUnknownField(const Message& message) {
  const auto& unknown = message.GetReflection()->GetUnknownFields(message);
  for (int i = 0; i < unknown.field_count(); ++i) {
    const int number = unknown.field(i).number();
    if (number != kCarriedAttributeField &&
        !IsHarmless(message.GetDescriptor()->full_name(),
                    [&](auto& field) { return field.number == number; })) {
      return true;
    }
  }
  return false;
}

bool HasUnknownEnumerator(const Message& message) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  for (const FieldDescriptor* field : FieldsSetIn(message)) {
    if (field->enum_type() == nullptr) continue;
    const bool is_list = field->is_repeated();
    for (int i = 0; i < (is_list ? access.FieldSize(message, field) : 1); ++i) {
      const int number = is_list
                             ? access.GetRepeatedEnumValue(message, field, i)
                             : access.GetEnumValue(message, field);
      if (field->enum_type()->FindValueByNumber(number) == nullptr) return true;
    }
  }
  return false;
}

bool HasUnprintedField(const Message& message) {
  if (message.GetDescriptor() == StringMap::Entry::descriptor())
    return !IsPrintableKey(static_cast<const StringMap::Entry&>(message).key());
  if (message.GetDescriptor() != Instruction::descriptor()) return false;
  const auto& instruction = static_cast<const Instruction&>(message);
  // Those of one that works in place.
  return absl::StartsWith(instruction.opcode(), "collective-permute") &&
         !instruction.dynamic_slice_sizes().empty();
}

}  // namespace

bool HasMoreThanText(Message& message) {
  return std::ranges::any_of(MessagesIn(message), [](const Message* inner) {
    return HasUnknownField(*inner) || HasUnknownEnumerator(*inner) ||
           HasUnprintedField(*inner);
  });
}

bool MayChangeMeaning(const SkippedField& field) {
  return !IsHarmless(field.message,
                     [&](auto& known) { return known.name == field.name; });
}

void MarkAsIncomplete(hlofuzz::Instruction& instruction) {
  if (!instruction.unknown_fields.empty()) return;
  google::protobuf::UnknownFieldSet mark;
  mark.AddVarint(kIncompleteField, 1);
  mark.SerializeToString(&instruction.unknown_fields);
}

}  // namespace hlofuzz::wire
