// Updates that a compiler wants to make in place, while the old values are
// still needed.

#include "generators/compile/families.h"

namespace hlofuzz {

namespace {

ArrayShape IndexShape() { return {FindNumberType("s32")}; }

// The operands of a dynamic slice or update, which starts at `start` along one
// dimension.
Values WithStarts(Scope& scope, Values arrays, int along, const Value& start) {
  const int rank = arrays[0].rank();
  const Value zero = rank > 1 ? scope.Scalar(start.type, 0) : start;
  for (int i = 0; i < rank; ++i) arrays.push_back(i == along ? start : zero);
  return arrays;
}

Value Shifted(Scope& scope, const Value& index) {
  const int shift = scope.sampler().Pick(std::array{0, 0, 1, -1, 2});
  return shift == 0 ? index
                    : scope.Emit("add", index,
                                 {index, scope.Scalar(index.type, shift)});
}

// Writes a function of some rows of `source` near the same place of `target`.
Value UpdateRows(Scope& scope, const Value& target, const Value& source,
                 int along, const Value& index) {
  Sampler& sampler = scope.sampler();
  ArrayShape rows = source;
  int64_t& count = rows.dimensions[along];
  count = sampler.Chance(50) ? 1 : sampler.Between(1, static_cast<int>(count));
  const Value read =
      scope.Emit("dynamic-slice", rows,
                 WithStarts(scope, {source}, along, Shifted(scope, index)),
                 {{"dynamic_slice_sizes", ListOf(rows.dimensions)}});
  Value made = Transformed(scope, read, sampler.Draw(3));
  if (sampler.Chance(25))
    made = scope.Emit("reverse", rows, {made},
                      {{"dimensions", ListOf({sampler.Draw(rows.rank())})}});
  return scope.Emit(
      "dynamic-update-slice", target,
      WithStarts(scope, {target, made}, along, Shifted(scope, index)));
}

}  // namespace

// As jax.lax.scan makes it: a counter, and two arrays of one shape.
Result AddScan(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0 || x.size() == 0 || scope.depth() > 1 || scope.is_pure())
    return std::nullopt;
  const int along = sampler.Chance(70) ? 0 : sampler.Draw(x.rank());
  const int64_t trips =
      std::min<int64_t>(x.dimensions[along] + sampler.Between(-1, 1), 9);
  if (!scope.Affords(4 * trips * x.size())) return std::nullopt;
  const Shapes state = {IndexShape(), x, x};
  const InstructionId initial =
      scope.Tuple({scope.Scalar(state[0].type, 0), x,
                   sampler.Chance(50) ? scope.Obtain(x) : scope.Uniform(x, 0)});

  Scope test(scope, Scope::Role::kCallee);
  test.Finish(test.Emit("compare", {FindNumberType("pred")},
                        {test.Element(test.TupleParameter(state), 0, state[0]),
                         test.Scalar(state[0].type, trips)},
                        {{"direction", "LT"}})
                  .id);

  Scope body(scope, Scope::Role::kCallee);
  const InstructionId carried = body.TupleParameter(state);
  const Value index = body.Element(carried, 0, state[0]);
  const Values old = {body.Element(carried, 1, x), body.Element(carried, 2, x)};
  Values next = old;
  for (int count = sampler.DrawCount(3); count > 0; --count) {
    const Value source = sampler.Pick(sampler.Chance(50) ? old : next);
    Value& target = next[sampler.Chance(65) ? 1 : 0];
    target = UpdateRows(body, target, source, along, index);
  }
  if (sampler.Chance(20)) next[0] = sampler.Pick(old);
  if (sampler.Chance(20)) std::swap(next[0], next[1]);
  next.insert(next.begin(),
              body.Emit("add", index, {index, body.Scalar(index.type, 1)}));
  body.Finish(body.Tuple(next));
  return scope.SomeElements(
      scope.Add({.operands = {initial},
                 .opcode = "while",
                 .shape = TupleShapeOf(state),
                 .callees = {{"condition", test.id()}, {"body", body.id()}}}),
      state);
}

Result AddSelfUpdate(Scope& scope, const Value& x) {
  if (x.rank() == 0 || x.size() == 0 || scope.depth() > 1) return std::nullopt;
  const int along = scope.sampler().Draw(x.rank());
  // An array that is computed is the compiler's own to overwrite.
  const Value own =
      scope.sampler().Chance(50) ? scope.Coerce(Combine(scope, x, x), x) : x;
  return UpdateRows(scope, own, own, along, scope.Obtain(IndexShape()));
}

// As x.at[rows].set(...) makes it, on one array or on two.
Result AddRowScatter(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0 || x.size() == 0) return std::nullopt;
  const int along = sampler.Draw(x.rank());
  const int count = sampler.Between(1, static_cast<int>(x.dimensions[along]));
  const ArrayShape rows = {IndexShape().type, {count, 1}};
  // They rise, so they are sorted and unique, but may leave the array.
  Value indices = scope.Emit("iota", rows, {}, {{"iota_dimension", "0"}});
  indices = scope.Emit("multiply", rows,
                       {indices, scope.Uniform(rows, sampler.Between(1, 3))});
  indices = scope.Emit("add", rows,
                       {indices, scope.Uniform(rows, sampler.Between(-1, 2))});
  Values inputs = {x};
  if (sampler.Chance(30))
    inputs.push_back(scope.Obtain({scope.DrawType(), x.dimensions}));
  Dimensions sizes = x.dimensions;
  sizes[along] = count;
  Instruction scatter = {
      .opcode = "scatter",
      .attributes = {
          {"update_window_dims", ListOf(DimensionsBut(x.rank(), along))},
          {"inserted_window_dims", ListOf({along})},
          {"scatter_dims_to_operand_dims", ListOf({along})},
          {"index_vector_dim", "1"}}};
  for (const char* promise : {"indices_are_sorted", "unique_indices"}) {
    if (sampler.Chance(50)) scatter.attributes.push_back({promise, "true"});
  }
  for (const Value& input : inputs) scatter.operands.push_back(input.id);
  scatter.operands.push_back(indices.id);
  for (const Value& input : inputs)
    scatter.operands.push_back(scope.Obtain({input.type, sizes}).id);

  // Each place gets one update, so any function of the two will do.
  Scope combiner(scope, Scope::Role::kPure);
  Values olds, news;
  for (Values* side : {&olds, &news}) {
    for (const Value& input : inputs)
      side->push_back(combiner.Parameter({input.type}));
  }
  for (size_t i = 0; i < news.size(); ++i) {
    if (sampler.Chance(50))
      news[i] = combiner.Coerce(Combine(combiner, olds[i], news[i]), olds[i]);
  }
  combiner.Finish(news.size() == 1 ? news[0].id : combiner.Tuple(news));
  scatter.callees = {{"to_apply", combiner.id()}};
  const Shapes shapes(inputs.begin(), inputs.end());
  scatter.shape = shapes.size() == 1 ? x.text() : TupleShapeOf(shapes);
  const InstructionId id = scope.Add(std::move(scatter));
  return shapes.size() == 1 ? scope.Offer(id, x)
                            : scope.SomeElements(id, shapes);
}

// It keeps a constant from the folders, and so takes it to the back end.
Result AddOptimizationBarrier(Scope& scope, const Value& x) {
  return scope.Emit("opt-barrier", x, {x});
}

}  // namespace hlofuzz
