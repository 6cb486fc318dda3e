#include "properties/programs/resize.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "hlo/text/scanner.h"
#include "properties/programs/array_shrinks.h"
#include "properties/programs/inference.h"
#include "reduce/slices.h"

namespace hlofuzz {

namespace {

bool HoldsSizes(const Attribute& attribute) {
  return IsOneOf(attribute.key, {"window", "slice", "padding", "slice_sizes",
                                 "dynamic_slice_sizes", "fft_length", "k",
                                 "feature_group_count", "batch_group_count"});
}

// Keeps the first or the last `size` along each dimension of the `old` size.
void Crop(Array& array, int64_t old, int64_t size, bool keeps_last) {
  int64_t inner = array.shape.size();
  if (inner == 0) return;
  for (int64_t& length : array.shape.dimensions) {
    inner /= length;
    if (length != old) continue;
    const int64_t first = keeps_last ? old - size : 0;
    std::vector<Number> kept;
    for (int64_t i = 0; i < std::ssize(array.elements); ++i) {
      if (const int64_t row = i / inner % old;
          row >= first && row < first + size)
        kept.push_back(array.elements[i]);
    }
    array.elements = std::move(kept);
    length = size;
  }
}

// A size of a parameter, everywhere. A running sum has one less as padding.
template <int kKept, int kOutOf, int kAdded, bool kKeepsLast = false>
bool Resize(Case& c, Items items) {
  const int64_t old = items[0].owner, size = old * kKept / kOutOf + kAdded;
  if (items.size() > 1 || size < 1 || size >= old) return false;
  Module& module = c.module;
  for (Instruction& instruction : module.instructions) {
    for (Attribute& attribute : instruction.attributes) {
      if (!HoldsSizes(attribute)) continue;
      const bool is_slice = attribute.key == "slice";
      attribute.value = WithNumbers(attribute.value, [&](size_t, int64_t n) {
        if (n == old || (n == old - 1 && n > 3)) return n + size - old;
        return is_slice && n > 3 && n < old ? n * size / old : n;
      });
    }
  }
  for (auto& [name, arrays] : c.arguments) {
    for (Array& array : arrays) Crop(array, old, size, kKeepsLast);
  }
  return RespellSize(module, old, size) && InferShapes(module);
}

Attribute* GeometryOf(Instruction& instruction) {
  const auto found = std::ranges::find_if(
      instruction.attributes, [](const Attribute& attribute) {
        return IsOneOf(attribute.key, {"window", "slice", "padding"});
      });
  return found == instruction.attributes.end() ? nullptr : &*found;
}

std::vector<Item> GeometryNumbers(const Case& c) {
  return PartsLastFirst(c, [](Instruction instruction) {
    const Attribute* geometry = GeometryOf(instruction);
    return geometry == nullptr ? 0 : NumbersIn(geometry->value).size();
  });
}

// Leaves out the fields of a window that say nothing.
std::string PlainWindow(absl::string_view window) {
  std::vector<std::string> kept;
  for (const auto& [key, value] :
       SplitFields(window).value_or(std::vector<Field>())) {
    const int usual = IsOneOf(key, {"pad", "rhs_reversal"}) ? 0 : 1;
    const Dimensions numbers = NumbersIn(value);
    if (key == "size" ||
        std::ranges::count(numbers, usual) < std::ssize(numbers))
      kept.push_back(absl::StrCat(key, "=", value));
  }
  return absl::StrCat("{", absl::StrJoin(kept, " "), "}");
}

// To `kSize` with its sign, or to its half if that is negative.
template <int kSize>
bool ShrinkGeometry(Case& c, Items items) {
  if (items.size() > 1) return false;
  Attribute& geometry = *GeometryOf(c.module[items[0].owner]);
  bool is_smaller = false;
  geometry.value = WithNumbers(geometry.value, [&](size_t index, int64_t n) {
    if (index != items[0].part) return n;
    const int64_t smaller = kSize < 0 ? n / 2 : n < 0 ? -kSize : kSize;
    is_smaller = std::abs(smaller) < std::abs(n);
    return smaller;
  });
  if (geometry.key == "window") geometry.value = PlainWindow(geometry.value);
  UnpinEntryShape(c.module);
  return is_smaller && InferShapes(c.module);
}

}  // namespace

std::vector<Shrink> ResizingShrinks() {
  return {{SizesAboveOne,
           {Resize<0, 1, 1>, Resize<0, 1, 2>, Resize<1, 8, 0>, Resize<1, 2, 0>,
            Resize<1, 2, 0, true>, Resize<3, 4, 0, true>, Resize<3, 4, 0>,
            Resize<7, 8, 0>}},
          {GeometryNumbers,
           {ShrinkGeometry<0>, ShrinkGeometry<1>, ShrinkGeometry<-1>}}};
}

}  // namespace hlofuzz
