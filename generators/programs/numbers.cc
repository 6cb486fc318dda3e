#include "generators/programs/numbers.h"

#include <array>
#include <cmath>

#include "hlo/element_type.h"

namespace hlofuzz {
namespace {

using enum NumberType::Kind;

Real Fitted(const NumberType& type, Real number) {
  if (type.is_inexact() && type.bits <= 8) {
    const SmallFloat& format = FindElementType(type.name)->small_float;
    return format.Decode(format.Encode(static_cast<double>(number)));
  }
  if (type.is_inexact()) return number;
  const Real span = type.highest() - type.lowest() + 1;
  const Real whole = std::trunc(number);
  return whole - span * std::floor((whole - type.lowest()) / span) + 0;
}

Real DrawExtreme(const NumberType& type, Tape& tape) {
  if (type.is_inexact()) {
    // XLA cannot read the highest complex number as it prints it.
    const Real huge = type.highest() / (type.kind == kComplex ? 2 : 1);
    return tape.Pick(std::array<Real, 9>{0, -0.0L, -0.0L, NAN, NAN, HUGE_VALL,
                                         -HUGE_VALL, huge, -huge});
  }
  const Real half = std::ldexp(Real{1}, type.bits - 1);
  return tape.Pick(std::array<Real, 9>{
      0, -1, type.highest(), type.lowest(), type.highest() - 1,
      type.lowest() + 1, half, half / 2, static_cast<Real>(type.bits)});
}

// The square of no extreme wraps to a negative number, but half of these do.
Real DrawAnyInteger(const NumberType& type, Tape& tape) {
  Real number = 0;
  for (int bits = 0; bits < type.bits; bits += 8)
    number = 256 * number + tape.Draw(256);
  return number;
}

template <typename DrawPart>
Number DrawElement(const NumberType& type, Tape& tape, DrawPart draw_part) {
  const Real real = Fitted(type, draw_part());
  return {real, type.kind == kComplex && tape.Chance(60) ? draw_part() : 0};
}

}  // namespace

Array Filled(const ArrayShape& shape, Number number) {
  number.real(Fitted(*shape.type, number.real()));
  return {shape, std::vector<Number>(shape.size(), number)};
}

Array DrawConstant(const ArrayShape& shape, Tape& tape) {
  static constexpr Real kUsual[] = {0, 1, 0,  1,  -1, 2, 2,   3,
                                    4, 8, -2, -4, 5,  7, 0.5, -0.5};
  const auto draw = [&] {
    return DrawElement(*shape.type, tape, [&] {
      return tape.Chance(15) ? DrawExtreme(*shape.type, tape)
                             : tape.Pick(kUsual);
    });
  };
  Array constant = Filled(shape, draw());
  const int style = shape.size() > 1 ? tape.Draw(6) : 0;
  for (size_t i = 0; i < constant.elements.size(); ++i) {
    if (style == 3) constant.elements[i] = Fitted(*shape.type, i);
    if (style > 3) constant.elements[i] = draw();
  }
  return constant;
}

Array DrawArgument(const ArrayShape& shape, Tape& tape) {
  const NumberType& type = *shape.type;
  const int extreme_percent = tape.Pick(std::array{0, 0, 0, 10, 50});
  const int lowest =
      type.kind == kUnsigned ? 0 : tape.Pick(std::array{0, -2, -9});
  const int highest = tape.Pick(std::array{3, 5, 9, 9});
  const Real unit = type.is_inexact() && tape.Chance(25) ? 0.25 : 1;
  Array argument = {shape};
  for (int64_t i = 0; i < shape.size(); ++i) {
    argument.elements.push_back(DrawElement(type, tape, [&] {
      if (!tape.Chance(extreme_percent))
        return unit * tape.Between(lowest, highest);
      return type.is_integer() && tape.Chance(30) ? DrawAnyInteger(type, tape)
                                                  : DrawExtreme(type, tape);
    }));
  }
  return argument;
}

Array DrawMildArgument(const ArrayShape& shape, bool is_positive, Tape& tape) {
  Array argument = {shape};
  for (int64_t i = 0, size = shape.size(); i < size; ++i) {
    argument.elements.push_back(DrawElement(*shape.type, tape, [&]() -> Real {
      return shape.type->is_inexact()
                 ? tape.Between(is_positive ? 1 : -16, 16) / Real{128}
                 : tape.Draw(4);
    }));
  }
  return argument;
}

}  // namespace hlofuzz
