#include "hlo/element_type.h"

#include <cmath>

namespace hlofuzz {
namespace {

using enum SmallFloat::Specials;

constexpr ElementType kTypes[] = {
    {"f32", 11, 32},
    {"s32", 4, 32},
    {"pred", 1, 1},
    {"bf16", 16, 16, {8, 7, 127, kIeee}},
    {"f16", 10, 16, {5, 10, 15, kIeee}},
    {"f64", 12, 64},
    {"token", 17, 0},
    {"opaque", 14, 0},
    {"s1", 30, 1},
    {"s2", 26, 2},
    {"s4", 21, 4},
    {"s8", 2, 8},
    {"s16", 3, 16},
    {"s64", 5, 64},
    {"u1", 31, 1},
    {"u2", 27, 2},
    {"u4", 22, 4},
    {"u8", 6, 8},
    {"u16", 7, 16},
    {"u32", 8, 32},
    {"u64", 9, 64},
    {"c64", 15, 64},
    {"c128", 18, 128},
    {"f8e5m2", 19, 8, {5, 2, 15, kIeee}},
    {"f8e4m3", 28, 8, {4, 3, 7, kIeee}},
    {"f8e3m4", 29, 8, {3, 4, 3, kIeee}},
    {"f8e4m3fn", 20, 8, {4, 3, 7, kAllOnesIsNan}},
    {"f8e4m3b11fnuz", 23, 8, {4, 3, 11, kNegativeZeroIsNan}},
    {"f8e5m2fnuz", 24, 8, {5, 2, 16, kNegativeZeroIsNan}},
    {"f8e4m3fnuz", 25, 8, {4, 3, 8, kNegativeZeroIsNan}},
    {"f4e2m1fn", 32, 4, {2, 1, 1, kNone}},
    {"f8e8m0fnu", 33, 8, {8, 0, 127, kAllOnesIsNan}},
};

constexpr ElementType kNewerTypes[] = {
    {"f6e3m2fn", 35, 6, {3, 2, 3, kNone}},
    {"f6e2m3fn", 36, 6, {2, 3, 1, kNone}},
};

}  // namespace

double SmallFloat::Decode(uint32_t bits) const {
  const uint32_t sign_bit = 1u << (exponent_bits + mantissa_bits);
  const uint32_t magnitude = bits & (sign_bit - 1);
  const int exponent = magnitude >> mantissa_bits;
  const uint32_t fraction = magnitude & ((1u << mantissa_bits) - 1);
  const double sign = (bits & sign_bit) ? -1 : 1;
  if (specials == kNegativeZeroIsNan && bits == sign_bit) return NAN;
  if (specials == kAllOnesIsNan && magnitude == sign_bit - 1) {
    return std::copysign(NAN, sign);
  }
  if (specials == kIeee && exponent == (1 << exponent_bits) - 1) {
    return std::copysign(fraction == 0 ? INFINITY : NAN, sign);
  }
  if (exponent == 0 && mantissa_bits > 0) {
    return sign * std::ldexp(fraction, 1 - bias - mantissa_bits);
  }
  return sign * std::ldexp(fraction + (1u << mantissa_bits),
                           exponent - bias - mantissa_bits);
}

uint32_t SmallFloat::Encode(double value) const {
  const uint32_t sign_bit = 1u << (exponent_bits + mantissa_bits);
  const uint32_t sign = std::signbit(value) && mantissa_bits > 0 ? sign_bit : 0;
  const uint32_t infinity = sign_bit - (1u << mantissa_bits);
  if (specials == kIeee && !std::isfinite(value)) {
    return sign | infinity |
           (std::isnan(value) ? 1u << (mantissa_bits - 1) : 0);
  }
  if (!std::isfinite(value)) {
    return specials == kNegativeZeroIsNan ? sign_bit : sign | (sign_bit - 1);
  }
  // Finite magnitudes ascend with their bits, so search for the first not
  // below.
  const double magnitude = std::abs(value);
  uint32_t low = 0;
  uint32_t high = specials == kIeee
                      ? infinity - 1
                      : sign_bit - 1 - (specials == kAllOnesIsNan);
  while (low < high) {
    const uint32_t middle = (low + high) / 2;
    if (Decode(middle) < magnitude) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if (low > 0) {
    const double midpoint = (Decode(low - 1) + Decode(low)) / 2;
    if (magnitude < midpoint || (magnitude == midpoint && low % 2 == 1)) --low;
  }
  return low == 0 && specials == kNegativeZeroIsNan ? 0 : sign | low;
}

const ElementType* FindElementType(absl::string_view name) {
  if (name.empty()) return nullptr;
  for (const ElementType& type : kTypes) {
    if (name[0] == type.name[0] && name == type.name) return &type;
  }
  return nullptr;
}

const ElementType* FindElementType(int number) {
  for (const ElementType& type : kTypes) {
    if (number == type.number) return &type;
  }
  return nullptr;
}

const ElementType* FindAnyElementType(absl::string_view name) {
  for (const ElementType& type : kNewerTypes) {
    if (name == type.name) return &type;
  }
  return FindElementType(name);
}

const ElementType* FindAnyElementType(int number) {
  for (const ElementType& type : kNewerTypes) {
    if (number == type.number) return &type;
  }
  return FindElementType(number);
}

}  // namespace hlofuzz
