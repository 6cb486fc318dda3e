// Between XLA's literals and arrays.

#ifndef HLOFUZZ_SUBJECT_XLA_LITERALS_H_
#define HLOFUZZ_SUBJECT_XLA_LITERALS_H_

#include "hlo/array.h"
#include "xla/literal.h"
#include "xla/shape_util.h"

namespace hlofuzz {

// Null if arrays have no such type.
const NumberType* TypeOf(const xla::Shape& shape);

// Calls `visit(index, shape)` for each array of a shape.
template <typename Visit>
void ForEachArray(const xla::Shape& shape, Visit visit) {
  xla::ShapeUtil::ForEachSubshape(
      shape, [&](const xla::Shape& part, const xla::ShapeIndex& index) {
        if (part.IsArray()) visit(index, part);
      });
}

void AppendArrays(const xla::Literal& literal, std::vector<Array>& arrays);
// Takes as many from the front of `arrays` as it has room for.
void Fill(xla::Literal& literal, absl::Span<const Array>& arrays);

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_XLA_LITERALS_H_
