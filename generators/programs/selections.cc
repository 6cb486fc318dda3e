// Operations that pick elements by their values, or by indices of their own
// row.

#include "absl/strings/str_cat.h"
#include "generators/programs/scope.h"
#include "generators/programs/windows.h"

namespace hlofuzz {

namespace {

Value Compared(Scope& scope, const Value& a, const char* direction,
               const Value& b) {
  return scope.Emit("compare", {FindNumberType("pred")}, {a, b},
                    {{"direction", direction}});
}

// Of equal values it keeps the lower index, and a NaN wins.
ComputationId AddArgMaxCombiner(Scope& scope, const NumberType* type,
                                const NumberType* index_type,
                                const char* direction) {
  Scope combiner(scope, Scope::Role::kPure);
  const Value a = combiner.Parameter({type}),
              i = combiner.Parameter({index_type});
  const Value b = combiner.Parameter({type}),
              j = combiner.Parameter({index_type});
  const auto join = [&](const char* opcode, const Value& p, const Value& q) {
    return combiner.Emit(opcode, p, {p, q});
  };
  const Value is_better = Compared(combiner, a, direction, b);
  const Value keeps_value =
      join("or", is_better, Compared(combiner, a, "NE", a));
  const Value is_equal = Compared(combiner, a, "EQ", b);
  const Value wins_tie = join("and", is_equal, Compared(combiner, i, "LT", j));
  const Value keeps_index = join("or", keeps_value, wins_tie);
  combiner.Finish(
      combiner.Tuple({combiner.Emit("select", a, {keeps_value, a, b}),
                      combiner.Emit("select", i, {keeps_index, i, j})}));
  return combiner.id();
}

bool IsOrdered(const Value& x) {
  return x.rank() > 0 && x.type->kind != NumberType::kComplex &&
         x.type->kind != NumberType::kPred;
}

}  // namespace

Result AddArgMax(Scope& scope, const Value& x) {
  if (!IsOrdered(x) || x.size() == 0) return std::nullopt;
  const NumberType* index_type = FindNumberType("s32");
  const int dimension = scope.sampler().Draw(x.rank());
  const bool is_max = scope.sampler().Chance(60);
  const Real worst = x.type->is_inexact() ? is_max ? -HUGE_VALL : HUGE_VALL
                     : is_max             ? x.type->lowest()
                                          : x.type->highest();
  Shapes results = {x, {index_type, x.dimensions}};
  const InstructionId indices =
      scope.Add({.opcode = "iota",
                 .shape = results[1].text(),
                 .attributes = {{"iota_dimension", absl::StrCat(dimension)}}});
  for (ArrayShape& result : results)
    result.dimensions.erase(result.dimensions.begin() + dimension);
  return scope.SomeElements(
      scope.Add(
          {.operands = {x.id, indices, scope.Scalar(x.type, worst).id,
                        scope.Scalar(index_type, 0).id},
           .opcode = "reduce",
           .shape = TupleShapeOf(results),
           .callees = {{"to_apply", AddArgMaxCombiner(scope, x.type, index_type,
                                                      is_max ? "GT" : "LT")}},
           .attributes = {{"dimensions", ListOf({dimension})}}}),
      results);
}

Result AddSelectAndScatter(Scope& scope, const Value& x) {
  if (!IsOrdered(x)) return std::nullopt;
  const auto window =
      DrawWindowOver(x.dimensions, /*may_reverse=*/false, scope.sampler());
  // The operation has no dilation.
  if (!window || window->text.find("dilate") != std::string::npos ||
      !scope.AffordsWindows(window->places, window->sizes) ||
      ElementCount(window->places) > scope.most_elements())
    return std::nullopt;
  const Value source = scope.Obtain({x.type, window->places});
  Scope select(scope, Scope::Role::kPure);
  const Value first = select.Parameter({x.type}),
              second = select.Parameter({x.type});
  select.Finish(Compared(select, first,
                         scope.sampler().Pick(std::array{"GE", "LE", "GT"}),
                         second)
                    .id);
  const auto [scatter, identities] = AddCombiner(scope, {x});
  return scope.Emit("select-and-scatter", x,
                    {x, source, scope.Scalar(x.type, identities[0])},
                    {{"window", window->text}},
                    {{"select", select.id()}, {"scatter", scatter}});
}

Result AddTopK(Scope& scope, const Value& x) {
  if (!IsOrdered(x) || x.size() == 0) return std::nullopt;
  Dimensions sizes = x.dimensions;
  sizes.back() = scope.sampler().Between(1, static_cast<int>(sizes.back()));
  const Shapes results = {{x.type, sizes}, {FindNumberType("s32"), sizes}};
  return scope.SomeElements(
      scope.Add(
          {.operands = {x.id},
           .opcode = "topk",
           .shape = TupleShapeOf(results),
           .attributes = {{"k", absl::StrCat(sizes.back())},
                          {"largest",
                           scope.sampler().Chance(30) ? "false" : "true"}}}),
      results);
}

// Each row has its own indices into one other dimension.
Result AddBatchedIndexing(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() < 2 || x.size() == 0) return std::nullopt;
  const Dimensions order = DrawPermutation(sampler, x.rank());
  const int64_t batch = order[0], indexed = order[1];
  const int place = sampler.Draw(2);
  Dimensions sizes = {sampler.Between(1, 3)}, window, slice(x.rank(), 1);
  sizes.insert(sizes.begin() + place, x.dimensions[batch]);
  const ArrayShape index_shape = {scope.DrawIndexType(), sizes};
  for (int d = 0; d < x.rank(); ++d) {
    if (d == batch || d == indexed) continue;
    window.push_back(std::ssize(sizes));
    sizes.push_back(slice[d] =
                        sampler.Between(1, static_cast<int>(x.dimensions[d])));
  }
  if (ElementCount(sizes) > scope.most_elements()) return std::nullopt;
  const Value indices = scope.Obtain(index_shape);
  if (sampler.Chance(50)) {
    return scope.Emit("gather", {x.type, sizes}, {x, indices},
                      {{"offset_dims", ListOf(window)},
                       {"collapsed_slice_dims", ListOf({indexed})},
                       {"start_index_map", ListOf({indexed})},
                       {"operand_batching_dims", ListOf({batch})},
                       {"start_indices_batching_dims", ListOf({place})},
                       {"index_vector_dim", "2"},
                       {"slice_sizes", ListOf(slice)}});
  }
  const Value updates = scope.Obtain({x.type, sizes});
  return scope.Emit("scatter", x, {x, indices, updates},
                    {{"update_window_dims", ListOf(window)},
                     {"inserted_window_dims", ListOf({indexed})},
                     {"scatter_dims_to_operand_dims", ListOf({indexed})},
                     {"input_batching_dims", ListOf({batch})},
                     {"scatter_indices_batching_dims", ListOf({place})},
                     {"index_vector_dim", "2"}},
                    {{"to_apply", AddCombiner(scope, {x}).first}});
}

}  // namespace hlofuzz
