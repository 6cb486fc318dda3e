#include "reference/values/numbers/type.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "absl/container/node_hash_map.h"

namespace hlofuzz::values {

namespace {

// The bits of a double that the type's normal floats leave at zero.
uint64_t UnusedBits(const Type& type) {
  return static_cast<int64_t>(type.epsilon * 0x1p52) - 1;
}

// A carry goes on into the exponent, as it should.
double AddAndTruncate(const Type& type, double x, uint64_t addend) {
  return std::bit_cast<double>((std::bit_cast<uint64_t>(x) + addend) &
                               ~UnusedBits(type));
}

}  // namespace

Type::Type(const NumberType& number)
    : number(&number),
      kind(number.kind),
      bits(number.bits),
      epsilon(static_cast<double>(number.epsilon())),
      smallest_normal(static_cast<double>(number.smallest_normal())),
      largest(static_cast<double>(number.highest())),
      has_infinity(number.has_infinity()),
      has_nan(number.has_nan()),
      has_negative_zero(number.has_negative_zero()),
      has_zero(number.has_zero()) {}

const Type* FindType(absl::string_view name) {
  static const auto& types = *[] {
    auto* all = new absl::node_hash_map<absl::string_view, Type>;
    for (const auto list : {AllNumberTypes(), NarrowNumberTypes()}) {
      for (const NumberType& number : list) all->emplace(number.name, number);
    }
    return all;
  }();
  const auto found = types.find(name);
  return found == types.end() ? nullptr : &found->second;
}

const Type& Type::part() const {
  return is_complex() ? *FindType(bits == 64 ? "f32" : "f64") : *this;
}

int64_t Type::Wrap(uint64_t integer) const {
  const int unused = 64 - bits;
  return is_signed() ? static_cast<int64_t>(integer << unused) >> unused
                     : static_cast<int64_t>(integer << unused >> unused);
}

double Type::RoundDown(double x) const {
  if (!std::isfinite(x)) return x;
  if (x < -largest) return -HUGE_VAL;
  const double subnormal = smallest_normal * epsilon;
  if (std::abs(x) < smallest_normal)
    return x == 0 ? x : std::floor(x / subnormal) * subnormal;
  return std::min(AddAndTruncate(*this, x, x < 0 ? UnusedBits(*this) : 0),
                  largest);
}

double Type::RoundToNearest(double x) const {
  if (x != 0 && std::abs(x) < smallest_normal) {
    const double subnormal = smallest_normal * epsilon;
    x = std::rint(x / subnormal) * subnormal;
  } else if (const uint64_t unused = UnusedBits(*this);
             std::isfinite(x) && unused != 0) {
    const bool is_odd = (std::bit_cast<uint64_t>(x) & (unused + 1)) != 0;
    x = AddAndTruncate(*this, x, unused / 2 + is_odd);
  }
  if (std::abs(x) > largest)
    return std::copysign(has_infinity ? HUGE_VAL : has_nan ? NAN : largest, x);
  return x == 0 && !has_negative_zero ? 0 : x;
}

}  // namespace hlofuzz::values
