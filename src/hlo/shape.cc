#include "hlo/shape.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace hlofuzz {
namespace {

std::string Respaced(absl::string_view shape) {
  std::string result;
  int array_depth = 0;
  for (char c : WithoutComments(shape)) {
    if (c == ' ') continue;
    array_depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    result.push_back(c);
    if (c == ',' && array_depth == 0) result.push_back(' ');
  }
  return result;
}

// A brace after a shape may also open the body of a computation.
void SkipLayout(Scanner& scanner) {
  const size_t start = scanner.position();
  const bool adjacent = scanner.PeekAdjacent() == '{';
  bool is_layout = false;
  if (scanner.Eat('{')) {
    const char next = scanner.Peek();
    is_layout =
        absl::ascii_isdigit(next) || next == ':' || (adjacent && next == '}');
  }
  scanner.Rewind(start);
  if (is_layout) scanner.Group();
}

std::string WithoutLayouts(absl::string_view shape) {
  std::string result;
  int depth = 0;
  for (char c : shape) {
    depth += c == '{';
    if (depth == 0 && c != '<' && c != '=') result.push_back(c);
    depth -= c == '}';
  }
  return result;
}

}  // namespace

std::string ScanShape(Scanner& scanner) {
  scanner.Peek();
  const size_t start = scanner.position();
  const absl::string_view type = scanner.Word();
  const char next = scanner.Peek();
  // Newer XLA writes a buffer of a shape as b(shape).
  const bool is_group = (type.empty() || type == "b") && next == '(';
  const bool is_array = !type.empty() && next == '[';
  if (!(is_group || is_array) || scanner.Group().empty()) {
    scanner.Rewind(start);
    return "";
  }
  if (is_array) SkipLayout(scanner);
  return Respaced(scanner.Since(start));
}

bool SameShape(absl::string_view a, absl::string_view b) {
  return !a.empty() && (a == b || WithoutLayouts(a) == WithoutLayouts(b));
}

int TupleDepth(absl::string_view shape) {
  int depth = 0;
  int deepest = 0;
  if (!IsTupleShape(shape)) return 0;
  for (char c : WithoutLayouts(shape)) {
    depth += (c == '(') - (c == ')');
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

std::string TupleShape(const std::vector<absl::string_view>& elements) {
  return absl::StrCat("(", absl::StrJoin(elements, ", "), ")");
}

std::vector<std::string> TupleElements(absl::string_view shape) {
  std::vector<std::string> elements;
  Scanner scanner(shape);
  if (!scanner.Eat('(') || scanner.Peek() == ')') return elements;
  do {
    elements.push_back(ScanShape(scanner));
  } while (scanner.Eat(','));
  return elements;
}

}  // namespace hlofuzz
