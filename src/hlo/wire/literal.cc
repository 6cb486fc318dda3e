#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "hlo/element_type.h"
#include "hlo/wire/storage.h"
#include "hlo/wire/text.h"

namespace hlofuzz::wire {
namespace {

using google::protobuf::FieldDescriptor;

// Bounds the braces of an array with no elements, such as f32[1000000,0].
constexpr int64_t kMaxEmptyBraces = 1 << 20;

// A NaN whose fraction isn't the usual one is written as "nan(0x7f)".
std::string PrintPayload(uint64_t bits, int fraction_bits) {
  const uint64_t usual = uint64_t{1} << (fraction_bits - 1);
  const uint64_t payload = bits & (2 * usual - 1);
  return payload == usual ? "" : absl::StrCat("(0x", absl::Hex(payload), ")");
}

template <typename Bits>
Bits WithPayloadOf(absl::string_view number, Bits bits, int fraction_bits) {
  const size_t start = number.find("nan(");
  const Bits mask = (Bits{1} << fraction_bits) - 1;
  Bits payload = 0;
  return start != absl::string_view::npos &&
                 absl::SimpleHexAtoi(number.substr(start + 4), &payload) &&
                 (payload & mask) != 0
             ? (bits & ~mask) | (payload & mask)
             : bits;
}

template <typename Float>
using BitsOf = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;
template <typename Float>
constexpr int kFractionBits = std::numeric_limits<Float>::digits - 1;

bool ParseReal(absl::string_view number, double& real) {
  return absl::SimpleAtod(number.substr(0, number.find('(')), &real);
}

template <typename Float>
Float FloatOf(absl::string_view number, Float value) {
  return std::bit_cast<Float>(WithPayloadOf(
      number, std::bit_cast<BitsOf<Float>>(value), kFractionBits<Float>));
}

template <typename Float>
std::string PrintFloat(Float value) {
  // XLA would read "-0" as an integer and lose the sign.
  if (value == 0 && std::signbit(value)) return "-0.0";
  char buffer[40];
  const std::string text(buffer,
                         std::to_chars(buffer, buffer + sizeof buffer, value,
                                       std::chars_format::general)
                             .ptr);
  return std::isnan(value)
             ? text + PrintPayload(std::bit_cast<BitsOf<Float>>(value),
                                   kFractionBits<Float>)
             : text;
}

std::string PrintBits(uint32_t bits, const hlofuzz::ElementType& type) {
  if (type.small_float.exponent_bits > 0) {
    const SmallFloat& format = type.small_float;
    const double value = format.Decode(bits);
    const bool has_payload =
        std::isnan(value) && format.specials == SmallFloat::Specials::kIeee;
    return PrintFloat<float>(value) +
           (has_payload ? PrintPayload(bits, format.mantissa_bits) : "");
  }
  const int unused = 32 - type.bits;
  if (type.name[0] == 'u') return absl::StrCat(bits << unused >> unused);
  return absl::StrCat(static_cast<int32_t>(bits << unused) >> unused);
}

std::vector<std::string> PrintNumbers(const Storage& storage,
                                      const Literal& literal) {
  const auto& reflection = *Literal::GetReflection();
  std::vector<std::string> numbers;
  if (!storage.field()->is_repeated()) {
    const std::string raw = reflection.GetString(literal, storage.field());
    for (size_t at = 0; at + storage.bytes() <= raw.size();
         at += storage.bytes()) {
      const uint8_t high = storage.bytes() == 2 ? raw[at + 1] : 0;
      numbers.push_back(
          PrintBits(static_cast<uint8_t>(raw[at]) | high << 8, storage.type()));
    }
    return numbers;
  }
  const auto add = [&](const auto& values, auto print) {
    for (auto value : values) numbers.push_back(print(value));
  };
  const auto integer = [](auto value) { return absl::StrCat(value); };
  add(literal.preds(), [](bool value) { return value ? "true" : "false"; });
  add(literal.s32s(), integer);
  add(literal.s64s(), integer);
  add(literal.u32s(), integer);
  add(literal.u64s(), integer);
  add(literal.f32s(), PrintFloat<float>);
  add(literal.c64s(), PrintFloat<float>);
  add(literal.f64s(), PrintFloat<double>);
  add(literal.c128s(), PrintFloat<double>);
  return numbers;
}

bool AppendNumber(const Storage& storage, absl::string_view number,
                  Literal& literal) {
  const auto& reflection = *Literal::GetReflection();
  const auto add_integer = [&](auto* values) {
    return absl::SimpleAtoi(number, values->Add());
  };
  double real = 0;
  switch (storage.field()->cpp_type()) {
    case FieldDescriptor::CPPTYPE_BOOL:
      return absl::SimpleAtob(number, literal.mutable_preds()->Add());
    case FieldDescriptor::CPPTYPE_INT32:
      return add_integer(literal.mutable_s32s());
    case FieldDescriptor::CPPTYPE_INT64:
      return add_integer(literal.mutable_s64s());
    case FieldDescriptor::CPPTYPE_UINT32:
      return add_integer(literal.mutable_u32s());
    case FieldDescriptor::CPPTYPE_UINT64:
      return add_integer(literal.mutable_u64s());
    default:
      if (!ParseReal(number, real)) return false;
  }
  if (storage.field()->cpp_type() == FieldDescriptor::CPPTYPE_FLOAT) {
    reflection.AddFloat(&literal, storage.field(),
                        FloatOf<float>(number, real));
  } else {
    reflection.AddDouble(&literal, storage.field(), FloatOf(number, real));
  }
  return true;
}

bool StoreNumbers(const Storage& storage,
                  const std::vector<absl::string_view>& numbers,
                  Literal& literal) {
  if (storage.field()->is_repeated()) {
    return std::ranges::all_of(numbers, [&](absl::string_view number) {
      return AppendNumber(storage, number, literal);
    });
  }
  const hlofuzz::ElementType& type = storage.type();
  std::string raw;
  for (absl::string_view number : numbers) {
    int32_t bits = 0;
    if (double real = 0; type.small_float.exponent_bits > 0) {
      if (!ParseReal(number, real)) return false;
      bits = type.small_float.Encode(real);
      if (type.small_float.specials == SmallFloat::Specials::kIeee)
        bits = WithPayloadOf(number, bits, type.small_float.mantissa_bits);
    } else if (!absl::SimpleAtoi(number, &bits)) {
      return false;
    }
    raw.push_back(bits & ((1 << std::min(type.bits, 8)) - 1));
    if (storage.bytes() == 2) raw.push_back(bits >> 8);
  }
  Literal::GetReflection()->SetString(&literal, storage.field(),
                                      std::move(raw));
  return true;
}

std::optional<std::string> PrintArray(const Literal& literal) {
  const Shape& shape = literal.shape();
  const std::optional<Storage> storage = Storage::Of(shape);
  if (!storage) return std::nullopt;
  const std::vector<std::string> numbers = PrintNumbers(*storage, literal);
  if (numbers.size() != storage->elements() * storage->parts()) {
    return std::nullopt;
  }
  // An empty dimension ends the nesting: its "{}" stands for an element.
  std::vector<int64_t> sizes;
  int64_t count = 1;
  for (int64_t size : shape.dimensions()) {
    if (size == 0) break;
    sizes.push_back(size);
    if (numbers.empty() && size > kMaxEmptyBraces / count) return std::nullopt;
    count *= size;
  }
  std::string out(sizes.size(), '{');
  for (int64_t element = 0; element < count; ++element) {
    const int64_t at = numbers.empty() ? 0 : storage->Position(element);
    if (numbers.empty()) {
      out += "{}";
    } else if (storage->parts() == 2) {
      absl::StrAppend(&out, "(", numbers[2 * at], ", ", numbers[2 * at + 1],
                      ")");
    } else {
      out += numbers[at];
    }
    size_t ended = 0;
    for (int64_t rest = element + 1;
         ended < sizes.size() && rest % sizes.rbegin()[ended] == 0; ++ended) {
      rest /= sizes.rbegin()[ended];
    }
    out.append(ended, '}');
    if (element + 1 < count) out.append(", ").append(ended, '{');
  }
  return out;
}

}  // namespace

bool ParseLiteral(absl::string_view text, const Shape& shape,
                  Literal& literal) {
  // The shape gives the structure, so only the numbers matter.
  std::vector<absl::string_view> numbers;
  for (absl::string_view word :
       absl::StrSplit(text, absl::ByAnyChar("{}(), "), absl::SkipEmpty())) {
    if (numbers.empty() || !absl::StartsWith(word, "0x")) {
      numbers.push_back(word);
    } else {
      // It is the payload of the NaN before it.
      numbers.back() = text.substr(numbers.back().begin() - text.begin(),
                                   word.end() - numbers.back().begin());
    }
  }
  size_t used = 0;
  std::vector<std::pair<const Shape*, Literal*>> stack = {{&shape, &literal}};
  while (!stack.empty()) {
    const auto [part_shape, part] = stack.back();
    stack.pop_back();
    *part->mutable_shape() = *part_shape;
    if (part_shape->element_type() == TUPLE) {
      const size_t first = stack.size();
      for (const Shape& element : part_shape->tuple_shapes()) {
        stack.emplace_back(&element, part->add_tuple_literals());
      }
      std::reverse(stack.begin() + first, stack.end());
      continue;
    }
    const std::optional<Storage> storage = Storage::Of(*part_shape);
    if (!storage) return false;
    const int parts = storage->parts();
    if (storage->elements() * parts > numbers.size() - used) return false;
    std::vector<absl::string_view> stored(storage->elements() * parts);
    for (int64_t element = 0; element < storage->elements(); ++element) {
      for (int i = 0; i < parts; ++i) {
        stored[storage->Position(element) * parts + i] = numbers[used++];
      }
    }
    if (!StoreNumbers(*storage, stored, *part)) return false;
  }
  return used == numbers.size();
}

std::optional<std::string> PrintLiteral(const Literal& literal) {
  bool whole = true;
  std::string text = PrintTree(
      literal,
      [](const Literal& node) {
        return node.shape().element_type() == TUPLE ? &node.tuple_literals()
                                                    : nullptr;
      },
      [&](const Literal& leaf) {
        std::optional<std::string> array = PrintArray(leaf);
        whole &= array.has_value();
        return std::move(array).value_or("");
      });
  if (!whole) return std::nullopt;
  return text;
}

}  // namespace hlofuzz::wire
