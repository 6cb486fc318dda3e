// Comparators and reducers that have any operations in them, and still are an
// order or a monoid.

#include "generators/compile/families.h"

namespace hlofuzz {

namespace {

// The interpreter runs such a computation for each pair of elements.
constexpr int64_t kStepsPerElement = 20'000;

// From a scalar to one of a type that has an order.
std::pair<ComputationId, ArrayShape> AddKey(Scope& scope,
                                            const NumberType* type) {
  Scope key(scope, Scope::Role::kPure);
  Value last = key.Parameter({type});
  if (scope.sampler().Chance(50)) {
    last = key.Emit("broadcast", {type, {scope.sampler().Between(1, 3)}},
                    {last}, {{"dimensions", "{}"}});
  }
  key.Grow(scope.sampler().Between(1, 3));
  last = key.values().back();
  if (last.type->kind == NumberType::kComplex)
    last = Convert(key, last, FindNumberType("f32"));
  last = key.Coerce(last, {last.type});
  key.Finish(last.id);
  return {key.id(), last};
}

Value KeyIsLess(Scope& scope, const Value& a, const Value& b) {
  const auto [key, shape] = AddKey(scope, a.type);
  Attributes order = {{"direction", "LT"}};
  if (shape.type->is_inexact()) order.push_back({"type", "TOTALORDER"});
  const Values keys = {scope.Emit("call", shape, {a}, {}, {{"to_apply", key}}),
                       scope.Emit("call", shape, {b}, {}, {{"to_apply", key}})};
  return scope.Emit("compare", {FindNumberType("pred")}, keys, order);
}

bool CanCallBack(const Scope& scope, const Value& x) {
  return x.rank() > 0 && !scope.is_pure() && !scope.is_large() &&
         scope.Affords(kStepsPerElement * x.size());
}

}  // namespace

Result AddKeyedSort(Scope& scope, const Value& x) {
  if (!CanCallBack(scope, x)) return std::nullopt;
  Scope comparator(scope, Scope::Role::kPure);
  const Value a = comparator.Parameter({x.type}),
              b = comparator.Parameter({x.type});
  comparator.Finish(KeyIsLess(comparator, a, b).id);
  return scope.Emit("sort", x, {x},
                    {{"dimensions", ListOf({scope.sampler().Draw(x.rank())})},
                     {"is_stable", "true"}},
                    {{"to_apply", comparator.id()}});
}

// The keys only choose the order of a commutative operation's operands.
Result AddComputedReducer(Scope& scope, const Value& x) {
  if (!CanCallBack(scope, x)) return std::nullopt;
  Scope reducer(scope, Scope::Role::kPure);
  const Value a = reducer.Parameter({x.type}), b = reducer.Parameter({x.type});
  const Value is_less = KeyIsLess(reducer, a, b);
  const auto [plain, identities] = AddCombiner(reducer, {a});
  const Values ordered = {reducer.Emit("select", a, {is_less, a, b}),
                          reducer.Emit("select", a, {is_less, b, a})};
  reducer.Finish(
      reducer.Emit("call", a, ordered, {}, {{"to_apply", plain}}).id);
  const int along = scope.sampler().Draw(x.rank());
  ArrayShape shape = x;
  shape.dimensions.erase(shape.dimensions.begin() + along);
  if (shape.size() > scope.most_elements()) return std::nullopt;
  return scope.Emit("reduce", shape, {x, scope.Scalar(x.type, identities[0])},
                    {{"dimensions", ListOf({along})}},
                    {{"to_apply", reducer.id()}});
}

}  // namespace hlofuzz
