#include "models/agreement.h"

#include <random>

#include "models/operations.h"

namespace hlofuzz::models {

namespace {

// The largest of the finite elements, or of their differences from `other`.
double Largest(const PackedArray& array, const PackedArray* other = nullptr) {
  double largest = 0;
  for (int64_t i = 0, size = array.shape().size(); i < size; ++i) {
    const Number x = array.at(i), y = other != nullptr ? other->at(i) : 0;
    const auto distance = static_cast<double>(std::abs(x.real() - y.real()) +
                                              std::abs(x.imag() - y.imag()));
    if (std::isfinite(distance)) {
      largest = std::max(largest, distance);
    } else if (other != nullptr && !IsSame(x, y)) {
      return HUGE_VAL;
    }
  }
  return largest;
}

int FewestDigitsIn(const Module& module) {
  int digits = std::numeric_limits<double>::digits;
  for (const Instruction& instruction : module.instructions) {
    if (const auto array = ArrayOf(instruction);
        array && array->type->is_inexact())
      digits = std::min(digits, array->type->digits);
  }
  return digits;
}

// In every other float or so, it flips the last of so many digits.
PackedArray Disturbed(const PackedArray& array, int digits) {
  const NumberType& type = *array.shape().type;
  if (!type.is_inexact()) return array;
  std::string bytes(array.bytes());
  const int bit = std::max(type.digits - digits, 0);
  std::minstd_rand engine;
  for (int64_t i = 0, size = array.shape().size(); i < size; ++i) {
    if (engine() % 2 == 0 && std::isnormal(array.at(i).real()))
      bytes[i * BytesOf(type) + bit / 8] ^= static_cast<char>(1 << bit % 8);
  }
  return {array.shape(), std::move(bytes)};
}

}  // namespace

bool Agreement::Holds(size_t result, const Computed& other) {
  constexpr double kMargin = 16;
  const Computed& own = results_[result];
  const PackedArray& theirs = other.array;
  const auto distance_of = [&](const PackedArray& copy) {
    return copy.bytes() == theirs.bytes() ? 0 : Largest(copy, &theirs);
  };
  const double distance = std::max(distance_of(own.array),
                                   own.replica ? distance_of(*own.replica) : 0);
  if (distance == 0) return true;
  const NumberType& type = *theirs.shape().type;
  const double rounding =
      type.is_inexact()
          ? 4 * static_cast<double>(type.epsilon()) * Largest(theirs)
          : 0;
  if (distance <= rounding) return true;
  if (noise_.empty()) {
    noise_.resize(results_.size());
    Invocation disturbed = {invocation_.program};
    const int digits = FewestDigitsIn(disturbed.program.module);
    for (const PackedArray& argument : invocation_.arguments)
      disturbed.arguments.push_back(Disturbed(argument, digits));
    const auto before = runner_.Results(invocation_),
               after = runner_.Results(disturbed);
    for (size_t i = 0; before.ok() && after.ok() && i < noise_.size(); ++i)
      noise_[i] = Largest((*before)[i].array, &(*after)[i].array);
  }
  return distance <= rounding + kMargin * noise_[result];
}

}  // namespace hlofuzz::models
