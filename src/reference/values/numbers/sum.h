#ifndef HLOFUZZ_REFERENCE_VALUES_NUMBERS_SUM_H_
#define HLOFUZZ_REFERENCE_VALUES_NUMBERS_SUM_H_

#include <algorithm>

#include "absl/numeric/int128.h"
#include "reference/values/numbers/element.h"

namespace hlofuzz::values {

// A sum of numbers or of products, with bounds that hold for any order.
class Sum {
 public:
  // A float in the form that is quick to sum.
  struct Term {
    double value;
    double radius;
    // The largest power of two of which it is a multiple.
    double quantum;
  };
  struct Factor {
    Term real;
    Term imaginary;
    int64_t integer;
    Cause cause;
    bool has_overflowed;
  };
  // `type` is the element's own. It may be another than the sum's.
  static Factor FactorOf(const Type& type, const Element& element);

  // Beyond `most_roundings` to its type, the sum is kept in f32 at least.
  explicit Sum(const Type& type, double most_roundings = HUGE_VAL)
      : type_(type), most_roundings_(most_roundings) {}

  void AddProduct(const Factor& a, const Factor& b) {
    cause_ = std::max({cause_, a.cause, b.cause});
    has_overflowed_ |= a.has_overflowed || b.has_overflowed;
    if (type_.is_integer()) {
      integer_ += absl::uint128(absl::int128(a.integer) * b.integer);
      return;
    }
    real_.Add(a.real, b.real, 1);
    if (!type_.is_complex()) return;
    real_.Add(a.imaginary, b.imaginary, -1);
    imaginary_.Add(a.real, b.imaginary, 1);
    imaginary_.Add(a.imaginary, b.real, 1);
  }
  void Add(const Element& element);
  // Padding may be left out, or give NaN with an infinity.
  void MayAddZeroTimes(const Factor& a) {
    if (!type_.is_integer() &&
        !std::isfinite(a.real.value + a.real.radius + a.imaginary.value +
                       a.imaginary.radius))
      cause_ = std::max({cause_, a.cause, Cause::kRounding});
  }

  Element Result() const;

 private:
  struct Part {
    void Add(const Term& a, const Term& b, double sign) {
      const double product = sign * a.value * b.value;
      ++count;
      if (!std::isfinite(product)) return AddSpecial(a, b, product);
      value += product;
      magnitude += std::abs(product);
      radius += std::abs(a.value) * b.radius +
                a.radius * (std::abs(b.value) + b.radius);
      quantum = std::min(quantum, a.quantum * b.quantum);
    }
    void AddSpecial(const Term& a, const Term& b, double product);
    Bounded Result(const Type& type, double most_roundings) const;

    int64_t count = 0;
    // These are of the finite terms.
    double value = 0;
    double magnitude = 0;
    double radius = 0;
    double quantum = HUGE_VAL;
    // The sum of the others.
    double special = 0;
  };

  const Type& type_;
  const double most_roundings_;
  Part real_, imaginary_;
  absl::uint128 integer_ = 0;
  Cause cause_ = Cause::kNone;
  bool has_overflowed_ = false;
};

// A product of real floats, with bounds that hold for any order.
class Product {
 public:
  explicit Product(const Type& type) : type_(type) {}

  void Multiply(const Element& factor);
  Element Result() const;

 private:
  const Type& type_;
  Element product_ = Element::OfReal(Bounded::Exact(1));
  int64_t count_ = 0;
  // The furthest from one that a part of it may come, as logarithms.
  double most_ = 0;
  double least_ = 0;
};

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_NUMBERS_SUM_H_
