// Operations that take indices, which may be out of range.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "generators/programs/numbers.h"
#include "generators/programs/scope.h"

namespace hlofuzz {
namespace {

Dimensions DrawWindow(Sampler& sampler, const Value& x) {
  Dimensions sizes;
  for (const int64_t size : x.dimensions) {
    sizes.push_back(sampler.Chance(20) ? std::min<int64_t>(size, 1)
                                       : size - sampler.Draw(size));
  }
  return sizes;
}

Value DrawIndices(Scope& scope, const ArrayShape& shape) {
  Sampler& sampler = scope.sampler();
  Value indices = sampler.Chance(70) || shape.size() > kMostElements
                      ? scope.Obtain(shape)
                      : scope.Constant(DrawArgument(shape, sampler));
  if (!scope.is_large() || sampler.Chance(40)) return indices;
  // Drawn numbers are small, and would stay in the first rows.
  const int64_t spread = 1 + scope.DrawSize() / 7;
  return scope.Emit("multiply", shape, {indices, scope.Uniform(shape, spread)});
}

void AppendStarts(Scope& scope, Values& operands) {
  const ArrayShape index = {scope.DrawIndexType()};
  for (int i = 0; i < operands[0].rank(); ++i) {
    operands.push_back(scope.sampler().Chance(20) ? scope.Scalar(index.type, 0)
                                                  : DrawIndices(scope, index));
  }
}

// How windows of an array lie in a gather's result, or a scatter's updates.
struct Windows {
  Windows(Scope& scope, const Value& x)
      : sizes(DrawWindow(scope.sampler(), x)) {
    Sampler& sampler = scope.sampler();
    indexed = DrawPermutation(sampler, x.rank());
    indexed.resize(sampler.DrawCount(x.rank()));
    for (int i = 0; i < x.rank(); ++i) {
      if (x.dimensions[i] > 0 && std::ranges::count(indexed, i) > 0 &&
          sampler.Chance(50))
        sizes[i] = 1;
      if (sizes[i] == 1 && sampler.Chance(70)) {
        collapsed.push_back(i);
      } else {
        all.push_back(sizes[i]);
      }
    }
    Dimensions batch(sampler.Pick(std::array{1, 1, 0, 2}));
    for (int64_t& size : batch) size = scope.DrawSize();
    offsets = DrawSubset(sampler, all.size() + batch.size(), all.size());
    for (size_t i = 0, next = 0; next < batch.size(); ++i) {
      if (std::ranges::count(offsets, i) == 0)
        all.insert(all.begin() + i, batch[next++]);
    }
    indices = {scope.DrawIndexType(), batch};
    vector_dimension = batch.size();
    if (indexed.size() == 1 && sampler.Chance(40)) return;
    vector_dimension -= sampler.Draw(batch.size() + 1);
    indices.dimensions.insert(indices.dimensions.begin() + vector_dimension,
                              indexed.size());
  }

  bool Fits(const Scope& scope) const {
    return all.size() <= scope.most_rank() &&
           ElementCount(all) <= scope.most_elements() &&
           indices.size() <= scope.most_elements();
  }

  Dimensions sizes, indexed, collapsed, offsets;
  Dimensions all;
  ArrayShape indices;
  int vector_dimension;
};

}  // namespace

Result AddDynamicSlice(Scope& scope, const Value& x) {
  if (x.rank() == 0) return std::nullopt;
  const Dimensions sizes = DrawWindow(scope.sampler(), x);
  Values operands = {x};
  AppendStarts(scope, operands);
  return scope.Emit("dynamic-slice", {x.type, sizes}, operands,
                    {{"dynamic_slice_sizes", ListOf(sizes)}});
}

Result AddDynamicUpdate(Scope& scope, const Value& x) {
  if (x.rank() == 0) return std::nullopt;
  Values operands = {x, x};
  if (scope.sampler().Chance(40)) {
    ArrayShape larger = x;
    larger.dimensions[scope.sampler().Draw(x.rank())] +=
        scope.sampler().Between(1, 3);
    if (larger.size() > scope.most_elements()) return std::nullopt;
    operands[0] = scope.Obtain(larger);
  } else {
    operands[1] = scope.Obtain({x.type, DrawWindow(scope.sampler(), x)});
  }
  AppendStarts(scope, operands);
  return scope.Emit("dynamic-update-slice", operands[0], operands);
}

Result AddGather(Scope& scope, const Value& x) {
  if (x.rank() == 0) return std::nullopt;
  const Windows windows(scope, x);
  if (!windows.Fits(scope)) return std::nullopt;
  return scope.Emit(
      "gather", {x.type, windows.all}, {x, DrawIndices(scope, windows.indices)},
      {{"offset_dims", ListOf(windows.offsets)},
       {"collapsed_slice_dims", ListOf(windows.collapsed)},
       {"start_index_map", ListOf(windows.indexed)},
       {"index_vector_dim", absl::StrCat(windows.vector_dimension)},
       {"slice_sizes", ListOf(windows.sizes)}});
}

Result AddScatter(Scope& scope, const Value& x) {
  if (x.rank() == 0) return std::nullopt;
  const Windows windows(scope, x);
  if (!windows.Fits(scope)) return std::nullopt;
  const Values operands = {x, DrawIndices(scope, windows.indices),
                           scope.Obtain({x.type, windows.all})};
  ComputationId combiner = kNoId;
  // With more indices, which update comes last is open.
  if (windows.indices.size() == 1 && scope.sampler().Chance(50)) {
    Scope overwrite(scope, Scope::Role::kPure);
    overwrite.Parameter({x.type});
    overwrite.Finish(overwrite.Parameter({x.type}).id);
    combiner = overwrite.id();
  } else {
    combiner = AddCombiner(scope, {x}).first;
  }
  return scope.Emit(
      "scatter", x, operands,
      {{"update_window_dims", ListOf(windows.offsets)},
       {"inserted_window_dims", ListOf(windows.collapsed)},
       {"scatter_dims_to_operand_dims", ListOf(windows.indexed)},
       {"index_vector_dim", absl::StrCat(windows.vector_dimension)}},
      {{"to_apply", combiner}});
}

}  // namespace hlofuzz
