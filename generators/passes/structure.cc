// Forms of indexing, calling and communicating that early passes do away with.

#include <array>

#include "absl/strings/str_cat.h"
#include "generators/passes/families.h"
#include "hlo/mesh/collectives.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

Result AddAnnotation(Scope& scope, const Value& x) {
  return scope.Emit("custom-call", x, {x},
                    {{"custom_call_target", Quoted(kConstraint)},
                     {"sharding", "{replicated}"}});
}

// A dynamic slice or update whose indices are one array.
Result AddVectorIndexing(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0 || x.size() == 0) return std::nullopt;
  ArrayShape part = x;
  for (int64_t& size : part.dimensions)
    size = sampler.Between(1, static_cast<int>(size));
  const Value indices = scope.Obtain({scope.DrawIndexType(), {x.rank()}});
  if (sampler.Chance(50))
    return scope.Emit("dynamic-update-slice", x,
                      {x, scope.Obtain(part), indices});
  return scope.Emit("dynamic-slice", part, {x, indices},
                    {{"dynamic_slice_sizes", ListOf(part.dimensions)}});
}

Result AddTransposingBroadcast(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  const Value source =
      x.rank() >= 2
          ? x
          : scope.Obtain(
                {x.type, {sampler.Between(1, 3), sampler.Between(1, 4)}});
  if (source.rank() > scope.most_rank()) return std::nullopt;
  const int rank =
      std::min<int>(source.rank() + sampler.Draw(2), scope.most_rank());
  Dimensions places = DrawPermutation(sampler, rank);
  places.resize(source.rank());
  ArrayShape shape = {x.type, Dimensions(rank, 2)};
  for (int i = 0; i < source.rank(); ++i)
    shape.dimensions[places[i]] = source.dimensions[i];
  if (shape.size() > scope.most_elements()) return std::nullopt;
  return scope.Emit("broadcast", shape, {source},
                    {{"dimensions", ListOf(places)}});
}

Result AddBranchInMap(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (scope.depth() > 1) return std::nullopt;
  const bool by_index = sampler.Chance(40);
  const Value choices =
      scope.Obtain({FindNumberType(by_index ? "s32" : "pred"), x.dimensions});
  Scope body(scope, Scope::Role::kPure);
  const Value choice = body.Parameter({choices.type}),
              element = body.Parameter({x.type});
  std::vector<Callee> branches;
  for (const char* role : {"true_computation", "false_computation"}) {
    Scope branch(body, Scope::Role::kPure);
    const Value own = branch.Parameter(element);
    branch.Finish(
        branch.Coerce(Combine(branch, own, branch.Obtain(own)), own).id);
    branches.push_back({by_index ? "branch_computations" : role, branch.id()});
  }
  body.Finish(body.Emit("conditional", element, {choice, element, element}, {},
                        std::move(branches))
                  .id);
  return scope.Emit(
      "map", x, {choices, x},
      {{"dimensions", ListOf(DrawSubset(sampler, x.rank(), x.rank()))}},
      {{"to_apply", body.id()}});
}

// One computation that calls and branches share.
Result AddSharedCallee(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (scope.depth() > 1 || scope.is_pure()) return std::nullopt;
  Scope callee(scope, Scope::Role::kCallee);
  callee.Parameter(x);
  callee.Grow(sampler.Between(1, 2));
  callee.Finish(callee.Coerce(Value(callee.values().back()), x).id);
  Value last = x;
  for (int count = sampler.Between(2, 3); count > 0; --count) {
    last =
        sampler.Chance(30)
            ? scope.Emit("conditional", x,
                         {scope.Obtain({FindNumberType("pred")}), last, x}, {},
                         {{"true_computation", callee.id()},
                          {"false_computation", callee.id()}})
            : scope.Emit("call", x, {last}, {}, {{"to_apply", callee.id()}});
  }
  return last;
}

// Between two replicas, whose operands differ.
Result AddCollective(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (scope.depth() > 0 || x.size() == 0) return std::nullopt;
  SetAttribute(scope.module().attributes, "replica_count", "2");
  const Value common = ConvertToAnyOf(scope, x, {"bf16", "u16", "s16", "f32"});
  const Value replica = scope.Emit("replica-id", {FindNumberType("u32")}, {});
  const Value own =
      scope.Emit("add", common, {common, scope.Coerce(replica, common)});
  const Attribute groups = {
      "replica_groups", sampler.Pick(std::array{"{{0,1}}", "{{1,0}}", "{}"})};
  const int along = sampler.Draw(x.rank());
  if (x.rank() > 0 && x.dimensions[along] % 2 == 0 && sampler.Chance(70))
    return scope.Emit("all-to-all", own, {own},
                      {groups, {"dimensions", ListOf({along})}});
  return scope.Emit("all-reduce", own, {own}, {groups},
                    {{"to_apply", AddCombiner(scope, {own}).first}});
}

}  // namespace hlofuzz
