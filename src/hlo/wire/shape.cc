#include <limits>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "hlo/element_type.h"
#include "hlo/wire/text.h"

namespace hlofuzz::wire {
namespace {

// XLA's value for an unbounded dimension ("?") and a combined tile ("*").
constexpr int64_t kSpecialSize = std::numeric_limits<int64_t>::min();

bool ScanTiles(Scanner& scanner, Layout& layout) {
  while (scanner.Eat('(')) {
    Layout::Tile& tile = *layout.add_tiles();
    do {
      const auto size = scanner.Eat('*') ? kSpecialSize : scanner.Integer();
      if (!size) return false;
      tile.add_dimensions(*size);
    } while (scanner.Eat(','));
    if (!scanner.Eat(')')) return false;
  }
  return true;
}

bool ScanLayout(Scanner& scanner, Layout& layout) {
  layout.set_tail_padding_alignment_in_elements(1);
  while (const auto dimension = scanner.Integer()) {
    layout.add_minor_to_major(*dimension);
    scanner.Eat(',');
  }
  scanner.Eat(':');
  while (!scanner.Eat('}')) {
    const absl::string_view tag = scanner.Word();
    if (tag == "T") {
      if (!ScanTiles(scanner, layout)) return false;
      continue;
    }
    // The other tags describe sparse and split storage, which is left out.
    if (tag.empty() && !scanner.Eat('#') && !scanner.Eat('*')) return false;
    if (scanner.Peek() != '(') return false;
    while (scanner.Peek() == '(') {
      const absl::string_view group = scanner.Group();
      if (group.empty()) return false;
      const int64_t value = Scanner(group.substr(1)).Integer().value_or(0);
      if (tag == "L") layout.set_tail_padding_alignment_in_elements(value);
      if (tag == "E") layout.set_element_size_in_bits(value);
      if (tag == "S") layout.set_memory_space(value);
      if (tag == "M") layout.set_dynamic_shape_metadata_prefix_bytes(value);
    }
  }
  return true;
}

bool ScanArray(Scanner& scanner, Shape& shape) {
  absl::string_view name = scanner.Word();
  int number = 0;
  if (const hlofuzz::ElementType* type = FindAnyElementType(name)) {
    number = type->number;
  } else if (!absl::ConsumePrefix(&name, "type") ||
             !absl::SimpleAtoi(name, &number)) {
    return false;
  }
  shape.set_element_type(static_cast<ElementType>(number));
  if (!scanner.Eat('[')) return false;
  while (!scanner.Eat(']')) {
    const bool unbounded = scanner.Eat('?');
    shape.add_is_dynamic_dimension(unbounded || scanner.Eat("<="));
    const auto size = unbounded ? kSpecialSize : scanner.Integer();
    if (!size) return false;
    shape.add_dimensions(*size);
    scanner.Eat(',');
  }
  if (scanner.Eat('{')) return ScanLayout(scanner, *shape.mutable_layout());
  if (number == TOKEN || number == OPAQUE_TYPE) return true;
  // XLA's parser gives the row-major layout where the text has none.
  Layout& layout = *shape.mutable_layout();
  layout.set_tail_padding_alignment_in_elements(1);
  for (int i = shape.dimensions_size() - 1; i >= 0; --i) {
    layout.add_minor_to_major(i);
  }
  return true;
}

// An array, or a buffer of one such as "b(f32[2])".
bool ScanLeaf(Scanner& scanner, Shape& shape) {
  if (!scanner.Eat("b(")) return ScanArray(scanner, shape);
  shape.set_element_type(BUFFER);
  return ScanArray(scanner, *shape.add_tuple_shapes()) && scanner.Eat(')');
}

std::string PrintLayout(const Layout& layout) {
  std::string tags = layout.tiles().empty() ? "" : "T";
  for (const Layout::Tile& tile : layout.tiles()) {
    const auto print_size = [](int64_t size) {
      return size == kSpecialSize ? "*" : absl::StrCat(size);
    };
    absl::StrAppend(&tags, "(", Joined(tile.dimensions(), ",", print_size),
                    ")");
  }
  const auto add = [&](absl::string_view tag, int64_t value, int64_t usual) {
    if (value > usual) absl::StrAppend(&tags, tag, "(", value, ")");
  };
  add("L", layout.tail_padding_alignment_in_elements(), 1);
  add("E", layout.element_size_in_bits(), 0);
  add("S", layout.memory_space(), 0);
  add("M", layout.dynamic_shape_metadata_prefix_bytes(), 0);
  if (tags.empty() && layout.minor_to_major().empty()) return "";
  return absl::StrCat("{", absl::StrJoin(layout.minor_to_major(), ","),
                      tags.empty() ? "" : ":", tags, "}");
}

std::string PrintArrayShape(const Shape& shape) {
  const int number = shape.element_type();
  const hlofuzz::ElementType* type = FindAnyElementType(number);
  std::string out = type ? type->name : absl::StrCat("type", number);
  out += '[';
  for (int i = 0; i < shape.dimensions_size(); ++i) {
    if (i > 0) out += ',';
    const bool dynamic =
        i < shape.is_dynamic_dimension_size() && shape.is_dynamic_dimension(i);
    if (shape.dimensions(i) == kSpecialSize) {
      out += '?';
    } else {
      absl::StrAppend(&out, dynamic ? "<=" : "", shape.dimensions(i));
    }
  }
  absl::StrAppend(&out, "]", PrintLayout(shape.layout()));
  return out;
}

std::string PrintLeaf(const Shape& shape) {
  return shape.element_type() == BUFFER && shape.tuple_shapes_size() == 1
             ? absl::StrCat("b(", PrintArrayShape(shape.tuple_shapes(0)), ")")
             : PrintArrayShape(shape);
}

}  // namespace

bool ParseShape(absl::string_view text, Shape& shape) {
  Scanner scanner(text);
  std::vector<Shape*> open;
  do {
    Shape& next = open.empty() ? shape : *open.back()->add_tuple_shapes();
    if (scanner.Eat('(')) {
      if (open.size() == kMaxTupleDepth) return false;
      next.set_element_type(TUPLE);
      open.push_back(&next);
      if (scanner.Peek() != ')') continue;
    } else if (!ScanLeaf(scanner, next)) {
      return false;
    }
    while (!open.empty() && scanner.Eat(')')) open.pop_back();
    if (!open.empty() && !scanner.Eat(',')) return false;
  } while (!open.empty());
  return scanner.AtEnd();
}

std::string PrintShape(const Shape& shape) {
  return PrintTree(
      shape,
      [](const Shape& node) {
        return node.element_type() == TUPLE ? &node.tuple_shapes() : nullptr;
      },
      PrintLeaf);
}

}  // namespace hlofuzz::wire
