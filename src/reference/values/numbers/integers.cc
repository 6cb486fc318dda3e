// Integers wrap around.

#include <bit>
#include <map>
#include <optional>

#include "absl/numeric/int128.h"
#include "reference/values/numbers/scalars.h"

namespace hlofuzz::values {

namespace {

// Holds any integer of any type, and a signed sum or product before it wraps.
using Wide = absl::int128;
// Nothing where it is undefined.
using WideResult = std::optional<Wide>;

Wide WideOf(const Type& type, int64_t a) {
  return type.is_signed() ? Wide(a) : Wide(static_cast<uint64_t>(a));
}

uint64_t BitsOf(const Type& type, Wide a) {
  return absl::Int128Low64(a) << (64 - type.bits) >> (64 - type.bits);
}

// Without the overflow that arithmetic would report.
Wide Wrapped(const Type& type, uint64_t bits) {
  return WideOf(type, type.Wrap(bits));
}

Wide Times(Wide a, Wide b) { return Wide(absl::uint128(a) * absl::uint128(b)); }

bool CanDivide(const Type& type, Wide a, Wide b) {
  return b != 0 && !(b == -1 && a == -(Wide(1) << (type.bits - 1)));
}

WideResult IntegerPower(const Type&, Wide a, Wide b) {
  // It is a division by the opposite power.
  if (b < 0)
    return a == 0 ? std::nullopt : WideResult(b % 2 == 0 ? a * a == 1 : 1 / a);
  Wide result = 1;
  for (; b > 0; b /= 2, a = Times(a, a)) {
    if (b % 2 == 1) result = Times(result, a);
  }
  return result;
}

// An amount counts as unsigned, and a large one shifts everything out.
int AmountOf(const Type& type, Wide amount) {
  return static_cast<int>(std::min<uint64_t>(BitsOf(type, amount), type.bits));
}

using IntegerBinary = WideResult (*)(const Type&, Wide, Wide);
#define HLOFUZZ_BINARY(result)                                       \
  []([[maybe_unused]] const Type& t, Wide a, Wide b) -> WideResult { \
    return (result);                                                 \
  }

const std::map<absl::string_view, IntegerBinary>& IntegerBinaries() {
  static const auto& all = *new std::map<absl::string_view, IntegerBinary>{
      {"add", HLOFUZZ_BINARY(t.kind == NumberType::kPred ? a | b : a + b)},
      {"subtract", HLOFUZZ_BINARY(a - b)},
      {"multiply", HLOFUZZ_BINARY(Times(a, b))},
      {"mulhi", HLOFUZZ_BINARY(Times(a, b) >> t.bits)},
      {"divide",
       HLOFUZZ_BINARY(CanDivide(t, a, b) ? WideResult(a / b) : std::nullopt)},
      {"remainder",
       HLOFUZZ_BINARY(CanDivide(t, a, b) ? WideResult(a % b) : std::nullopt)},
      {"power", IntegerPower},
      {"maximum", HLOFUZZ_BINARY(std::max(a, b))},
      {"minimum", HLOFUZZ_BINARY(std::min(a, b))},
      {"and", HLOFUZZ_BINARY(a & b)},
      {"or", HLOFUZZ_BINARY(a | b)},
      {"xor", HLOFUZZ_BINARY(a ^ b)},
      {"shift-left",
       HLOFUZZ_BINARY(
           Wrapped(t, absl::Uint128Low64(absl::uint128(a) << AmountOf(t, b))))},
      {"shift-right-logical",
       HLOFUZZ_BINARY(Wrapped(
           t, absl::Int128Low64(Wide(BitsOf(t, a)) >> AmountOf(t, b))))},
      // The top bit is copied, even in an unsigned type.
      {"shift-right-arithmetic",
       HLOFUZZ_BINARY(
           Wide(static_cast<int64_t>(BitsOf(t, a) << (64 - t.bits))) >>
           (64 - t.bits + AmountOf(t, b)))}};
  return all;
}

using IntegerUnary = Wide (*)(const Type&, Wide);
#define HLOFUZZ_UNARY(result) \
  []([[maybe_unused]] const Type& t, Wide a) -> Wide { return (result); }

const std::map<absl::string_view, IntegerUnary>& IntegerUnaries() {
  static const auto& all = *new std::map<absl::string_view, IntegerUnary>{
      {"negate", HLOFUZZ_UNARY(-a)},
      {"abs", HLOFUZZ_UNARY(a < 0 ? -a : a)},
      {"sign", HLOFUZZ_UNARY(a < 0 ? -1 : a != 0)},
      {"not", HLOFUZZ_UNARY(~a)},
      {"popcnt", HLOFUZZ_UNARY(std::popcount(BitsOf(t, a)))},
      {"count-leading-zeros",
       HLOFUZZ_UNARY(t.bits - std::bit_width(BitsOf(t, a)))}};
  return all;
}

Element ElementOfWide(const Type& type, Wide number) {
  const int64_t integer = type.Wrap(absl::Int128Low64(number));
  return {.integer = integer,
          .has_overflowed = type.is_signed() && number != integer};
}

}  // namespace

UnaryFunction FindIntegerUnary(absl::string_view opcode, const Type& type) {
  const auto found = IntegerUnaries().find(opcode);
  if (found == IntegerUnaries().end()) return {};
  return [&type, apply = found->second](const Element& a) {
    return a.is_specified()
               ? ElementOfWide(type, apply(type, WideOf(type, a.integer)))
               : a;
  };
}

BinaryFunction FindIntegerBinary(absl::string_view opcode, const Type& type) {
  const auto found = IntegerBinaries().find(opcode);
  if (found == IntegerBinaries().end()) return {};
  return [&type, &entry = *found](const Element& a, const Element& b) {
    const auto& [name, apply] = entry;
    if (!a.is_specified() || !b.is_specified()) {
      const Element& other = a.is_specified() ? a : b;
      const bool absorbs =
          name == "or"
              ? other.integer == type.Wrap(-1)
              : other.integer == 0 && (name == "and" || name == "multiply");
      return absorbs ? other : Element::Unspecified(Cause::kRounding);
    }
    const WideResult result =
        apply(type, WideOf(type, a.integer), WideOf(type, b.integer));
    return result ? ElementOfWide(type, *result)
                  : Element::Unspecified(Cause::kDivision);
  };
}

}  // namespace hlofuzz::values
