#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "hlo/element_type.h"
#include "hlo/wire_text.h"

namespace hlofuzz::wire {
namespace {

using google::protobuf::FieldDescriptor;

// Bounds the braces of an array with no elements, such as f32[1000000,0].
constexpr int64_t kMaxEmptyBraces = 1 << 20;

// How the values of one array are stored.
class Storage {
 public:
  static std::optional<Storage> Of(const Shape& shape) {
    Storage storage;
    storage.type_ = FindElementType(static_cast<int>(shape.element_type()));
    if (storage.type_ == nullptr) return std::nullopt;
    storage.field_ = Literal::descriptor()->FindFieldByName(
        absl::StrCat(storage.type_->name, "s"));
    if (storage.field_ == nullptr || !storage.SetStrides(shape)) {
      return std::nullopt;
    }
    return storage;
  }

  int64_t elements() const { return elements_; }
  // A complex element is two numbers.
  int parts() const { return type_->name[0] == 'c' ? 2 : 1; }

  // Where the element with this row-major number is, given the layout.
  int64_t Position(int64_t element) const {
    int64_t position = 0;
    for (int i = sizes_.size() - 1; i >= 0; --i) {
      position += element % sizes_[i] * strides_[i];
      element /= sizes_[i];
    }
    return position;
  }

  std::vector<std::string> Read(const Literal& literal) const;
  bool Write(const std::vector<absl::string_view>& numbers,
             Literal& literal) const;

 private:
  bool SetStrides(const Shape& shape) {
    sizes_.assign(shape.dimensions().begin(), shape.dimensions().end());
    std::vector<int64_t> row_major(sizes_.size());
    std::iota(row_major.rbegin(), row_major.rend(), 0);
    const auto& layout = shape.layout().minor_to_major();
    std::vector<int64_t> order(layout.begin(), layout.end());
    if (order.empty()) order = row_major;
    if (!std::ranges::is_permutation(order, row_major)) return false;
    strides_.resize(sizes_.size());
    for (int64_t dimension : order) {
      strides_[dimension] = elements_;
      if (sizes_[dimension] < 0 ||
          __builtin_mul_overflow(elements_, sizes_[dimension], &elements_)) {
        return false;
      }
    }
    return elements_ < (int64_t{1} << 40);
  }

  int bytes() const { return type_->bits > 8 ? 2 : 1; }
  std::string PrintBits(uint32_t bits) const;
  bool Append(absl::string_view number, Literal& literal) const;

  const hlofuzz::ElementType* type_ = nullptr;
  const FieldDescriptor* field_ = nullptr;
  std::vector<int64_t> sizes_;
  std::vector<int64_t> strides_;
  int64_t elements_ = 1;
};

template <typename Float>
std::string PrintFloat(Float value) {
  // XLA would read "-0" as an integer and lose the sign.
  if (value == 0 && std::signbit(value)) return "-0.0";
  char buffer[40];
  return {buffer, std::to_chars(buffer, buffer + sizeof buffer, value,
                                std::chars_format::general)
                      .ptr};
}

std::string Storage::PrintBits(uint32_t bits) const {
  if (type_->small_float.exponent_bits > 0) {
    return PrintFloat<float>(type_->small_float.Decode(bits));
  }
  const int unused = 32 - type_->bits;
  if (type_->name[0] == 'u') return absl::StrCat(bits << unused >> unused);
  return absl::StrCat(static_cast<int32_t>(bits << unused) >> unused);
}

std::vector<std::string> Storage::Read(const Literal& literal) const {
  const auto& reflection = *Literal::GetReflection();
  std::vector<std::string> numbers;
  if (!field_->is_repeated()) {
    const std::string raw = reflection.GetString(literal, field_);
    for (size_t at = 0; at + bytes() <= raw.size(); at += bytes()) {
      const uint8_t high = bytes() == 2 ? raw[at + 1] : 0;
      numbers.push_back(PrintBits(static_cast<uint8_t>(raw[at]) | high << 8));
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

bool Storage::Append(absl::string_view number, Literal& literal) const {
  const auto& reflection = *Literal::GetReflection();
  const auto add_integer = [&](auto* values) {
    return absl::SimpleAtoi(number, values->Add());
  };
  double real = 0;
  switch (field_->cpp_type()) {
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
      if (!absl::SimpleAtod(number, &real)) return false;
  }
  if (field_->cpp_type() == FieldDescriptor::CPPTYPE_FLOAT) {
    reflection.AddFloat(&literal, field_, real);
  } else {
    reflection.AddDouble(&literal, field_, real);
  }
  return true;
}

bool Storage::Write(const std::vector<absl::string_view>& numbers,
                    Literal& literal) const {
  if (field_->is_repeated()) {
    return std::ranges::all_of(numbers, [&](absl::string_view number) {
      return Append(number, literal);
    });
  }
  std::string raw;
  for (absl::string_view number : numbers) {
    int32_t bits = 0;
    if (double real = 0; type_->small_float.exponent_bits > 0) {
      if (!absl::SimpleAtod(number, &real)) return false;
      bits = type_->small_float.Encode(real);
    } else if (!absl::SimpleAtoi(number, &bits)) {
      return false;
    }
    raw.push_back(bits & ((1 << std::min(type_->bits, 8)) - 1));
    if (bytes() == 2) raw.push_back(bits >> 8);
  }
  Literal::GetReflection()->SetString(&literal, field_, std::move(raw));
  return true;
}

std::optional<std::string> PrintArray(const Literal& literal) {
  const Shape& shape = literal.shape();
  const std::optional<Storage> storage = Storage::Of(shape);
  if (!storage) return std::nullopt;
  const std::vector<std::string> numbers = storage->Read(literal);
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
  // The shape gives the structure, so only the numbers matter. The payload of
  // a "nan(0x1)" is dropped.
  const std::vector<absl::string_view> numbers = absl::StrSplit(
      text, absl::ByAnyChar("{}(), "), [](absl::string_view word) {
        return !word.empty() && !absl::StartsWith(word, "0x");
      });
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
    if (!storage->Write(stored, *part)) return false;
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
