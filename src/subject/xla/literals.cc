#include "subject/xla/literals.h"

#include "xla/index_util.h"
#include "xla/primitive_util.h"

namespace hlofuzz {

namespace {

// Calls `visit(element, number)` for each element and its place in an Array.
template <typename AnyLiteral, typename Visit>
void ForEachElement(AnyLiteral& literal, const xla::ShapeIndex& part,
                    Visit visit) {
  const xla::Shape& shape = xla::ShapeUtil::GetSubshape(literal.shape(), part);
  xla::primitive_util::ArrayTypeSwitch<void>(
      [&](auto type) {
        using Native = xla::primitive_util::NativeTypeOf<type>;
        const auto elements = literal.template data<Native>(part);
        std::vector<int64_t> index(shape.rank());
        for (size_t i = 0; i < elements.size(); ++i) {
          visit(elements[xla::IndexUtil::MultidimensionalIndexToLinearIndex(
                    shape, index)],
                i);
          xla::IndexUtil::BumpIndices(shape, absl::MakeSpan(index));
        }
      },
      shape.element_type());
}

template <typename Native>
Number NumberOf(Native element) {
  if constexpr (xla::is_complex_v<Native>) {
    return {element.real(), element.imag()};
  } else if constexpr (std::is_arithmetic_v<Native>) {
    return static_cast<Real>(element);
  } else {
    return static_cast<float>(element);
  }
}

template <typename Native>
void Store(Number number, Native& element) {
  if constexpr (xla::is_complex_v<Native>) {
    element = Native(number);
  } else if constexpr (std::is_arithmetic_v<Native>) {
    element = static_cast<Native>(number.real());
  } else {
    element = Native(static_cast<float>(number.real()));
  }
}

}  // namespace

const NumberType* TypeOf(const xla::Shape& shape) {
  return FindNumberType(
      xla::primitive_util::LowercasePrimitiveTypeName(shape.element_type()));
}

void AppendArrays(const xla::Literal& literal, std::vector<Array>& arrays) {
  ForEachArray(literal.shape(), [&](const auto& part, const xla::Shape& shape) {
    Array& array = arrays.emplace_back(
        Array{{TypeOf(shape),
               {shape.dimensions().begin(), shape.dimensions().end()}}});
    ForEachElement(literal, part, [&](auto element, size_t) {
      array.elements.push_back(NumberOf(element));
    });
  });
}

void Fill(xla::Literal& literal, absl::Span<const Array>& arrays) {
  ForEachArray(literal.shape(), [&](const auto& part, const xla::Shape&) {
    ForEachElement(literal, part, [&](auto& element, size_t i) {
      Store(arrays.front().elements[i], element);
    });
    arrays.remove_prefix(1);
  });
}

}  // namespace hlofuzz
