#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "google/protobuf/unknown_field_set.h"
#include "hlo/text/pasted.h"
#include "hlo/wire/text.h"

namespace hlofuzz::wire {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::UnknownField;
using google::protobuf::UnknownFieldSet;

// XLA writes this on every instruction, and it says nothing.
bool IsEmptyStatistics(const UnknownField& field) {
  constexpr int kStatisticsField = 82;
  return field.number() == kStatisticsField &&
         field.type() == UnknownField::TYPE_LENGTH_DELIMITED &&
         field.length_delimited().empty();
}

const Message& Holder(const Message& message, const FieldPath& path) {
  const Message* holder = &message;
  for (size_t i = 0; i + 1 < path.size(); ++i) {
    holder = &holder->GetReflection()->GetMessage(*holder, path[i]);
  }
  return *holder;
}

bool ParseEnum(absl::string_view text, const FieldDescriptor* field,
               Message& holder) {
  const std::string name = absl::AsciiStrToUpper(text);
  const auto* value = field->enum_type()->FindValueByName(name);
  if (!value) value = field->enum_type()->FindValueByName("ALG_" + name);
  int number = value ? value->number() : 0;
  if (!value && !absl::SimpleAtoi(text, &number)) return false;
  holder.GetReflection()->SetEnumValue(&holder, field, number);
  return true;
}

std::string PrintEnum(const Message& holder, const FieldDescriptor* field,
                      Style style) {
  const int number = holder.GetReflection()->GetEnumValue(holder, field);
  const auto* value = field->enum_type()->FindValueByNumber(number);
  if (value == nullptr) return absl::StrCat(number);
  if (style != Style::kLowerCase) return std::string(value->name());
  return absl::AsciiStrToLower(absl::StripPrefix(value->name(), "ALG_"));
}

// Whether a frontend attribute may be printed as a bare JSON object.
bool IsObject(absl::string_view value) {
  return absl::StartsWith(value, "{") && Scanner(value).Group() == value &&
         WithoutComments(value) == value && CheckCharacters(value, "").ok();
}

}  // namespace

FieldPath FindField(const Message& message, absl::string_view dotted_path) {
  FieldPath path;
  const auto* type = message.GetDescriptor();
  for (absl::string_view name : absl::StrSplit(dotted_path, '.')) {
    const auto* field =
        type ? type->FindFieldByName(std::string(name)) : nullptr;
    if (field == nullptr) return {};
    path.push_back(field);
    type = field->message_type();
  }
  return path;
}

bool HasField(const Message& message, const FieldPath& path) {
  if (path.size() > 1 && !message.GetReflection()->HasField(message, path[0])) {
    return false;
  }
  const Message& holder = Holder(message, path);
  return path.back()->is_repeated()
             ? holder.GetReflection()->FieldSize(holder, path.back()) > 0
             : holder.GetReflection()->HasField(holder, path.back());
}

bool ParseField(absl::string_view text, const FieldPath& path, Style style,
                Message& message) {
  Message* holder = &message;
  for (size_t i = 0; i + 1 < path.size(); ++i) {
    holder = holder->GetReflection()->MutableMessage(holder, path[i]);
  }
  const FieldDescriptor* field = path.back();
  const auto& reflection = *holder->GetReflection();
  const auto set = [&](auto value, auto parse, auto setter) {
    if (!parse(text, &value)) return false;
    (reflection.*setter)(holder, field, value);
    return true;
  };
  using google::protobuf::Reflection;
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_BOOL:
      return set(false, absl::SimpleAtob, &Reflection::SetBool);
    case FieldDescriptor::CPPTYPE_FLOAT:
      return set(0.0f, absl::SimpleAtof, &Reflection::SetFloat);
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return set(0.0, absl::SimpleAtod, &Reflection::SetDouble);
    case FieldDescriptor::CPPTYPE_INT32:
      return set(0, absl::SimpleAtoi<int32_t>, &Reflection::SetInt32);
    case FieldDescriptor::CPPTYPE_ENUM:
      return ParseEnum(text, field, *holder);
    case FieldDescriptor::CPPTYPE_STRING: {
      const auto value = style == Style::kBareWord
                             ? std::string(text)
                             : Scanner(text).QuotedString();
      if (value) reflection.SetString(holder, field, *value);
      return value.has_value();
    }
    default:
      break;
  }
  if (!field->is_repeated()) {
    return set(int64_t{0}, absl::SimpleAtoi<int64_t>, &Reflection::SetInt64);
  }
  // Attributes such as iota_dimension write a list of one without braces.
  const auto values =
      Scanner(text[0] == '{' ? text : absl::StrCat("{", text, "}"))
          .IntegerList();
  if (!values) return false;
  for (int64_t value : *values) reflection.AddInt64(holder, field, value);
  return true;
}

std::string PrintField(const Message& message, const FieldPath& path,
                       Style style) {
  const Message& holder = Holder(message, path);
  const FieldDescriptor* field = path.back();
  const auto& reflection = *holder.GetReflection();
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_BOOL:
      return reflection.GetBool(holder, field) ? "true" : "false";
    case FieldDescriptor::CPPTYPE_FLOAT:
      return absl::StrFormat("%.9g", reflection.GetFloat(holder, field));
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return absl::StrFormat("%.17g", reflection.GetDouble(holder, field));
    case FieldDescriptor::CPPTYPE_INT32:
      return absl::StrCat(reflection.GetInt32(holder, field));
    case FieldDescriptor::CPPTYPE_ENUM:
      return PrintEnum(holder, field, style);
    case FieldDescriptor::CPPTYPE_STRING: {
      std::string value = reflection.GetString(holder, field);
      const bool bare = style == Style::kBareWord && !value.empty() &&
                        Scanner(value).Word() == value;
      return bare ? value : Quoted(value);
    }
    default:
      break;
  }
  if (!field->is_repeated()) {
    return absl::StrCat(reflection.GetInt64(holder, field));
  }
  std::vector<int64_t> values(reflection.FieldSize(holder, field));
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = reflection.GetRepeatedInt64(holder, field, i);
  }
  return style == Style::kBareWord ? absl::StrJoin(values, ",")
                                   : Braced(values);
}

bool ParseFlatMessage(absl::string_view text, Message& message) {
  const auto fields = SplitFields(text);
  return fields && std::ranges::all_of(*fields, [&](const Field& field) {
           const FieldPath path = FindField(message, field.key);
           return !path.empty() &&
                  ParseField(field.value, path, Style::kPlain, message);
         });
}

std::string PrintFlatMessage(const Message& message) {
  std::string out = "{";
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    if (!message.GetReflection()->HasField(message, field)) continue;
    absl::StrAppend(&out, out.size() > 1 ? " " : "", field->name(), "=",
                    PrintField(message, {field}, Style::kPlain));
  }
  return out + "}";
}

bool ParseStringMap(absl::string_view text, StringMap& map) {
  const auto fields = SplitFields(text);
  return fields && std::ranges::all_of(*fields, [&](const Field& field) {
           const auto value = field.value[0] == '{'
                                  ? std::string(field.value)
                                  : Scanner(field.value).QuotedString();
           StringMap::Entry& entry = *map.add_map();
           entry.set_key(std::string(field.key));
           entry.set_value(value.value_or(""));
           return value.has_value();
         });
}

bool IsPrintableKey(absl::string_view key) {
  return !key.empty() && Scanner(key).Word() == key;
}

std::string PrintStringMap(const StringMap& map) {
  std::vector<std::string> entries;
  for (const StringMap::Entry& entry : map.map()) {
    if (!IsPrintableKey(entry.key())) continue;
    entries.push_back(absl::StrCat(
        entry.key(), "=",
        IsObject(entry.value()) ? entry.value() : Quoted(entry.value())));
  }
  std::sort(entries.begin(), entries.end());
  return entries.empty() ? "" : Braced(entries);
}

void Carry(const Attribute& attribute, Message& message) {
  StringMap::Entry entry;
  entry.set_key(attribute.key);
  entry.set_value(attribute.value);
  const std::string bytes = entry.SerializeAsString();
  message.GetReflection()->MutableUnknownFields(&message)->AddLengthDelimited(
      kCarriedAttributeField, bytes);
}

void RestoreUnknownFields(const std::string& bytes, Message& message) {
  UnknownFieldSet fields;
  if (bytes.empty() || !fields.ParseFromString(bytes)) return;
  message.GetReflection()->MutableUnknownFields(&message)->MergeFrom(fields);
}

std::string TakeCarried(const Message& message, Attributes& attributes) {
  const UnknownFieldSet& fields =
      message.GetReflection()->GetUnknownFields(message);
  if (fields.empty()) return "";
  UnknownFieldSet others;
  for (int i = 0; i < fields.field_count(); ++i) {
    const UnknownField& field = fields.field(i);
    StringMap::Entry entry;
    if (field.number() == kCarriedAttributeField &&
        field.type() == UnknownField::TYPE_LENGTH_DELIMITED &&
        entry.ParseFromString(field.length_delimited())) {
      SetAttribute(attributes, entry.key(), entry.value());
    } else if (!IsEmptyStatistics(field)) {
      others.AddField(field);
    }
  }
  std::string bytes;
  others.SerializeToString(&bytes);
  return bytes;
}

}  // namespace hlofuzz::wire
