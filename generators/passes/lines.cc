// Operations along one dimension: long scans and sums, sorts, and rows of
// slices.

#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "generators/passes/families.h"

namespace hlofuzz {

namespace {

// An array with one long dimension, and the number of that dimension.
std::pair<Value, int> ObtainLong(Scope& scope, const NumberType* type,
                                 int shortest) {
  Sampler& sampler = scope.sampler();
  const int length = sampler.Between(shortest, 2 * shortest + 2);
  Dimensions sizes;
  if (length <= 48 && sampler.Chance(50)) sizes.push_back(2);
  if (sampler.Chance(20))
    sizes.insert(sizes.begin() + sampler.Draw(sizes.size() + 1), 1);
  const int along = sampler.Draw(sizes.size() + 1);
  sizes.insert(sizes.begin() + along, length);
  return {scope.Obtain({type, sizes}), along};
}

Value SliceAlong(Scope& scope, const Value& x, int along, int64_t start,
                 int64_t limit) {
  ArrayShape shape = x;
  shape.dimensions[along] = limit - start;
  std::vector<std::string> ranges;
  for (int i = 0; i < x.rank(); ++i)
    ranges.push_back(absl::StrCat("[", i == along ? start : 0, ":",
                                  i == along ? limit : x.dimensions[i], "]"));
  return scope.Emit(
      "slice", shape, {x},
      {{"slice", absl::StrCat("{", absl::StrJoin(ranges, ", "), "}")}});
}

}  // namespace

// From either end, and with or without each element itself.
Result AddLongScan(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (scope.depth() > 0) return std::nullopt;
  const auto [input, along] =
      ObtainLong(scope, x.type, sampler.Chance(50) ? 5 : 16);
  const int64_t length = input.dimensions[along];
  const bool is_exclusive = sampler.Chance(25);
  const int64_t padding = length - !is_exclusive;
  Dimensions sizes(input.rank(), 1);
  sizes[along] = length;
  std::vector<std::string> pads(input.rank(), "0_0");
  pads[along] = sampler.Chance(60) ? absl::StrCat(padding, "_0")
                                   : absl::StrCat("0_", padding);
  ArrayShape shape = input;
  shape.dimensions[along] += is_exclusive;
  const auto [combiner, identities] = AddCombiner(scope, {input});
  return scope.Emit(
      "reduce-window", shape, {input, scope.Scalar(x.type, identities[0])},
      {{"window", absl::StrCat("{size=", absl::StrJoin(sizes, "x"),
                               " pad=", absl::StrJoin(pads, "x"), "}")}},
      {{"to_apply", combiner}});
}

Result AddLongReduction(Scope& scope, const Value& x) {
  if (scope.depth() > 0) return std::nullopt;
  return AddReduce(scope, ObtainLong(scope, x.type, 32).first);
}

// Into an array that is longer than its indices' type can count, or by one
// index for each of so many rows.
Result AddNarrowIndexing(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (scope.depth() > 0) return std::nullopt;
  const NumberType* index = FindNumberType(sampler.Chance(60) ? "s8" : "u8");
  const int64_t length =
      static_cast<int64_t>(index->highest()) + sampler.Between(0, 4);
  const bool is_batched = sampler.Chance(30);
  const int64_t count = is_batched ? length : sampler.Between(1, 3),
                width = sampler.Between(1, 2);
  const Value array = scope.Obtain(
      {x.type, is_batched ? Dimensions{length, 2} : Dimensions{length}});
  const Value indices = scope.Obtain({index, {count, 1}});
  const ArrayShape rows = {x.type, {count, width}};
  const bool gathers = sampler.Chance(50);
  Attributes attributes = {
      {gathers ? "offset_dims" : "update_window_dims", "{1}"},
      {gathers ? "collapsed_slice_dims" : "inserted_window_dims", "{}"},
      {gathers ? "start_index_map" : "scatter_dims_to_operand_dims",
       is_batched ? "{1}" : "{0}"},
      {"index_vector_dim", "1"}};
  if (is_batched) {
    attributes.push_back(
        {gathers ? "operand_batching_dims" : "input_batching_dims", "{0}"});
    attributes.push_back({gathers ? "start_indices_batching_dims"
                                  : "scatter_indices_batching_dims",
                          "{0}"});
  }
  if (gathers) {
    attributes.push_back(
        {"slice_sizes",
         ListOf(is_batched ? Dimensions{1, width} : Dimensions{width})});
    return scope.Emit("gather", rows, {array, indices}, std::move(attributes));
  }
  const Value updates = scope.Obtain(rows);
  return scope.Emit("scatter", array, {array, indices, updates},
                    std::move(attributes),
                    {{"to_apply", AddCombiner(scope, {array}).first}});
}

// The largest elements of each line, and at times their places.
Result AddSortedPrefix(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0 || x.size() == 0 || x.size() > 32) return std::nullopt;
  const Value keys = ConvertToAnyOf(scope, x, {"f32", "f32", "bf16", "s32"});
  const int along = sampler.Chance(70) ? x.rank() - 1 : sampler.Draw(x.rank());
  Shapes shapes = {keys};
  Instruction sort = {
      .operands = {keys.id},
      .opcode = "sort",
      .shape = keys.text(),
      .attributes = {{"dimensions", ListOf({along})}, {"is_stable", "true"}}};
  if (sampler.Chance(60)) {
    shapes.push_back({FindNumberType("s32"), x.dimensions});
    sort.operands.push_back(scope.Add(
        {.opcode = "iota",
         .shape = shapes[1].text(),
         .attributes = {
             {"iota_dimension",
              absl::StrCat(sampler.Chance(85) ? along
                                              : sampler.Draw(x.rank()))}}}));
    sort.shape = TupleShapeOf(shapes);
  }
  Scope comparator(scope, Scope::Role::kPure);
  for (const ArrayShape& shape : shapes) {
    for (int side = 0; side < 2; ++side) comparator.Parameter({shape.type});
  }
  Attributes order = {{"direction", "GT"}};
  if (keys.type->is_inexact()) order.push_back({"type", "TOTALORDER"});
  comparator.Finish(comparator
                        .Emit("compare", {FindNumberType("pred")},
                              {comparator.values()[0], comparator.values()[1]},
                              order)
                        .id);
  sort.callees = {{"to_apply", comparator.id()}};
  const InstructionId sorted = scope.Add(std::move(sort));
  const int kept = sampler.Between(1, static_cast<int>(x.dimensions[along]));
  Value last = {keys, sorted};
  for (size_t i = 0; i < shapes.size(); ++i) {
    const InstructionId whole =
        shapes.size() == 1
            ? sorted
            : scope.Add({.operands = {sorted},
                         .opcode = "get-tuple-element",
                         .shape = shapes[i].text(),
                         .attributes = {{"index", absl::StrCat(i)}}});
    last = SliceAlong(scope, {shapes[i], whole}, along, 0, kept);
  }
  return last;
}

// One operation, or nearly so, on each of the pieces that cover two arrays.
Result AddSlicedOperands(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0 || x.size() == 0) return std::nullopt;
  const int along = sampler.Draw(x.rank());
  const int length = static_cast<int>(x.dimensions[along]);
  const Value y = scope.ObtainBeside(x);
  const bool compares = sampler.Chance(30);
  Value last = x;
  for (int start = 0, limit = 0; limit < length;
       start = limit - sampler.Draw(2)) {
    limit = sampler.Between(limit + 1, length);
    const Values pieces = {SliceAlong(scope, x, along, start, limit),
                           SliceAlong(scope, y, along, start, limit)};
    last =
        compares
            ? scope.Emit("compare",
                         {FindNumberType("pred"), pieces[0].dimensions}, pieces,
                         {{"direction", sampler.Chance(25) ? "NE" : "EQ"}})
            : scope.Emit(x.type->kind == NumberType::kPred ? "xor" : "subtract",
                         pieces[0], pieces);
  }
  return last;
}

}  // namespace hlofuzz
