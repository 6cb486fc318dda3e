// Shapes, which a module keeps as text such as "(f32[2,3]{1,0}, token[])".

#ifndef HLOFUZZ_HLO_SHAPE_H_
#define HLOFUZZ_HLO_SHAPE_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

inline constexpr char kScalarShape[] = "f32[]";
inline constexpr char kTokenShape[] = "token[]";

// Takes a shape if one comes next, and returns it with uniform spacing.
std::string ScanShape(Scanner& scanner);

// Equality but for layouts and dynamic bounds. An unknown shape equals none.
bool SameShape(absl::string_view a, absl::string_view b);

inline bool IsTupleShape(absl::string_view shape) {
  return !shape.empty() && shape.front() == '(';
}

int TupleDepth(absl::string_view shape);
std::string TupleShape(const std::vector<absl::string_view>& elements);
std::vector<std::string> TupleElements(absl::string_view shape);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_SHAPE_H_
