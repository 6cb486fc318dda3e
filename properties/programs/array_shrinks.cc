#include "properties/programs/array_shrinks.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "generators/programs/numbers.h"
#include "hlo/shape.h"
#include "reduce/slices.h"

namespace hlofuzz {

namespace {

// An item's owner counts the arrays of all arguments.
std::vector<Item> ArgumentElements(const Case& c) {
  std::vector<Item> items;
  int arrays = 0;
  for (const auto& [name, argument] : c.arguments) {
    for (const Array& array : argument) {
      for (int i = 0; i < std::ssize(array.elements); ++i) {
        if (!IsSame(array.elements[i], Number(0)) &&
            array.elements[i] != Number(1))
          items.push_back({arrays, i});
      }
      ++arrays;
    }
  }
  return items;
}

template <int kNumber>
bool SetElements(Case& c, Items items) {
  std::vector<Array*> arrays;
  for (auto& [name, argument] : c.arguments) {
    for (Array& array : argument) arrays.push_back(&array);
  }
  for (Item item : items) arrays[item.owner]->elements[item.part] = kNumber;
  return true;
}

// Changes the text of all shapes at once. The program stays valid if no
// attribute depends on it.
bool Respell(
    Module& module,
    const std::vector<std::pair<std::string, std::string>>& spellings) {
  for (Instruction& instruction : module.instructions) {
    const std::string old = instruction.shape;
    // Matches may overlap.
    for (int turn = 0; turn < 2; ++turn)
      absl::StrReplaceAll(spellings, &instruction.shape);
    if (instruction.shape == old || instruction.opcode != "constant") continue;
    const auto array = ReadArray(absl::StrCat(old, " ", instruction.literal));
    const auto shapes = ArraysOf(instruction.shape);
    if (!array.ok() || !shapes || shapes->size() != 1) return false;
    Array fitted = Filled(shapes->front(), 0);
    for (size_t i = 0;
         i < std::min(fitted.elements.size(), array->elements.size()); ++i)
      fitted.elements[i] =
          Filled({fitted.shape.type}, array->elements[i]).elements[0];
    instruction.literal = WriteLiteral(fitted);
  }
  UnpinEntryShape(module);
  return true;
}

template <int kSize>
bool ShrinkSize(Case& c, Items items) {
  return items.size() == 1 && items[0].owner > kSize &&
         RespellSize(c.module, items[0].owner, kSize);
}

// One instruction for each shape of an array.
std::vector<Item> ArrayShapes(const Case& c) {
  std::set<absl::string_view> seen;
  return PartsLastFirst(c, [&](const Instruction& i) {
    return !IsTupleShape(i.shape) &&
           !ArraysOf(i.shape).value_or(std::vector<ArrayShape>()).empty() &&
           seen.insert(i.shape).second;
  });
}

// With any layout. To a scalar, or else to a vector of the same size.
template <bool kToScalar>
bool LowerRank(Case& c, Items items) {
  const std::string text = c.module[items[0].owner].shape;
  const ArrayShape shape = ArraysOf(text)->front();
  return items.size() == 1 && shape.rank() > (kToScalar ? 0 : 1) &&
         Respell(c.module,
                 {{text.substr(text.find('[')),
                   kToScalar ? "[]" : absl::StrCat("[", shape.size(), "]")}});
}

// To s32, or f32 and c64, which go together.
bool SimplifyType(Case& c, Items items) {
  const NumberType& type =
      *ArraysOf(c.module[items[0].owner].shape)->front().type;
  if (items.size() > 1 || type.kind == NumberType::kPred) return false;
  if (type.digits > 24)
    return Respell(c.module, {{"f64[", "f32["}, {"c128[", "c64["}});
  return type.kind != NumberType::kComplex &&
         Respell(c.module, {{absl::StrCat(type.name, "["),
                             type.is_inexact() ? "f32[" : "s32["}});
}

}  // namespace

std::vector<Item> SizesAboveOne(const Case& c) {
  std::set<int32_t, std::greater<>> sizes;
  for (const Instruction& instruction : c.module.instructions) {
    for (const ArrayShape& shape :
         ArraysOf(instruction.shape).value_or(std::vector<ArrayShape>())) {
      for (int64_t size : shape.dimensions)
        sizes.insert(std::min<int64_t>(size, INT32_MAX));
    }
  }
  std::vector<Item> items;
  for (int32_t size : sizes) {
    if (size > 1) items.push_back({size});
  }
  return items;
}

bool RespellSize(Module& module, int64_t old, int64_t size) {
  std::vector<std::pair<std::string, std::string>> spellings;
  for (const char* before : {"[", ",", "="}) {
    for (const char* after : {"]", ","}) {
      spellings.emplace_back(absl::StrCat(before, old, after),
                             absl::StrCat(before, size, after));
    }
  }
  return Respell(module, spellings);
}

std::vector<Shrink> ArrayShrinks() {
  return {{SizesAboveOne, {ShrinkSize<1>, ShrinkSize<2>}},
          {ArrayShapes, {LowerRank<true>, LowerRank<false>, SimplifyType}},
          {ArgumentElements, {SetElements<0>, SetElements<1>}}};
}

}  // namespace hlofuzz
