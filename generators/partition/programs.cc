#include "generators/partition/programs.h"

#include "absl/strings/str_join.h"
#include "generators/compile/families.h"
#include "generators/compile/features.h"
#include "generators/partition/features.h"
#include "generators/partition/regions.h"
#include "generators/partition/steps.h"
#include "generators/programs/features.h"
#include "hlo/graph.h"
#include "hlo/mesh/collectives.h"

namespace hlofuzz {

namespace {

using namespace feature;

// AddShardings gives it its sharding.
Result AddReshard(Scope& scope, const Value& x) {
  if (scope.is_pure() || x.rank() == 0) return std::nullopt;
  return scope.Offer(
      scope.Add(ShardingCall(kConstraint, x.id, x.text(), nullptr)), x);
}

Value Rows(Scope& scope, const Value& x, int dimension, int64_t first,
           int64_t end) {
  ArrayShape shape = x;
  shape.dimensions[dimension] = end - first;
  std::vector<std::string> ranges;
  for (int d = 0; d < x.rank(); ++d)
    ranges.push_back(absl::StrCat("[", d == dimension ? first : 0, ":",
                                  d == dimension ? end : x.dimensions[d], "]"));
  return scope.Emit("slice", shape, {x},
                    {{"slice", "{" + absl::StrJoin(ranges, ", ") + "}"}});
}

// As a roll or a stencil has them: pieces of an array, joined in another order.
Result AddShift(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0) return std::nullopt;
  const int d = static_cast<int>(sampler.Draw(x.rank()));
  const int64_t size = x.dimensions[d];
  if (size < 2) return std::nullopt;
  const int64_t cut = 1 + sampler.Draw(size - 1);
  Values pieces = {Rows(scope, x, d, cut, size)};
  if (sampler.Chance(30)) pieces.push_back(x);
  pieces.push_back(
      Rows(scope, sampler.Chance(25) ? scope.Obtain(x) : x, d, 0, cut));
  ArrayShape shape = x;
  shape.dimensions[d] *= std::ssize(pieces) - 1;
  if (shape.size() > scope.most_elements()) return std::nullopt;
  return scope.Emit("concatenate", shape, pieces,
                    {{"dimensions", ListOf({d})}});
}

// The first rows of a sort, which compilers take for a top-k.
Result AddSortedTop(Scope& scope, const Value& x) {
  Result sorted = AddSort(scope, x);
  if (!sorted || sorted->size() < 2) return sorted;
  return Rows(scope, *sorted, sorted->rank() - 1, 0,
              1 + scope.sampler().Draw(sorted->dimensions.back()));
}

constexpr Family kShardedFamilies[] = {{kReshard, AddReshard},
                                       {kShift, AddShift},
                                       {kSortedTop, AddSortedTop},
                                       {kLayer, AddLayer},
                                       {kImageConvolution, AddImageConvolution},
                                       {kNormalization, AddNormalization},
                                       {kPooling, AddPooling},
                                       {kScan, AddScan},
                                       {kSelfUpdate, AddSelfUpdate},
                                       {kRowScatter, AddRowScatter},
                                       {kSolve, AddSolve},
                                       {kRandomBits, AddRandomBits},
                                       {kBarrier, AddOptimizationBarrier}};

// Those that need halos, indices or sums across devices come up most.
void FavourCommunication(Sampler& sampler) {
  static constexpr Feature kFavoured[] = {kReduceWindow,
                                          kConvolution,
                                          kImageConvolution,
                                          kPooling,
                                          kPad,
                                          kSlice,
                                          kSelectAndScatter,
                                          kShift,
                                          kConcatenate,
                                          kReverse,
                                          kReshape,
                                          kGather,
                                          kScatter,
                                          kBatchedIndexing,
                                          kRowScatter,
                                          kDynamicSlice,
                                          kDynamicUpdate,
                                          kDot,
                                          kReduce,
                                          kArgMax,
                                          kSort,
                                          kSortedTop,
                                          kTopK,
                                          kFourier,
                                          kCountedLoop,
                                          kScan};
  for (const char* group :
       {"programs", "rare operations", kCompiling, kSharding})
    sampler.SwitchOn(group);
  for (int count = sampler.Between(1, 2); count > 0; --count)
    sampler.SetPercent(sampler.Pick(kFavoured), 250);
  // StableHLO has none of these.
  for (Feature feature : {kTypedFusion, kEffect, kTypedControlEdge})
    sampler.SetPercent(feature, 0);
}

// Multiples of the mesh's axes, and sizes that it doesn't divide or fill.
Dimensions DrawSizesFor(const DrawnMesh& mesh, int percent_even,
                        Sampler& sampler) {
  Dimensions sizes;
  for (int count = sampler.Between(2, 4); count > 0; --count) {
    const int64_t factor =
        sampler.Chance(50) ? mesh.count() : sampler.Pick(mesh.sizes);
    sizes.push_back(sampler.Chance(percent_even)
                        ? factor * sampler.Pick(std::array{1, 2, 2, 3, 4})
                        : sampler.Between(1, 13));
  }
  return sizes;
}

}  // namespace

Case GenerateShardedProgram(bool is_manual, Sampler& sampler) {
  const DrawnMesh mesh = DrawMesh(sampler);
  FavourCommunication(sampler);
  const bool has_region = is_manual || sampler.Chance(4);
  // XLA's verifier takes a group's size from those of a collective's arrays.
  if (has_region) sampler.SetPercent(kEmptyArray, 0);
  ProgramDraft draft = {.sampler = sampler,
                        .types = DrawTypes(sampler),
                        .most_elements = 600,
                        .families = kShardedFamilies};
  draft.sizes = DrawSizesFor(mesh, has_region ? 85 : 50, sampler);
  Module& module = draft.module;
  module.attributes = {{"num_partitions", absl::StrCat(mesh.count())}};
  Scope entry(draft);
  module.entry = entry.id();
  ArrayShape first = entry.DrawShape();
  if (first.rank() == 0) first.dimensions = {entry.DrawSize()};
  entry.Parameter(first);
  if (has_region) {
    entry.Grow(static_cast<int>(sampler.Chance(25)));
    AddManualRegion(draft, entry, mesh);
    entry.Grow(static_cast<int>(sampler.Chance(25)));
  } else {
    entry.Grow(sampler.DrawCount(5));
  }
  entry.FinishWithUnused();
  AddShardings(module, mesh, sampler);
  Compact(module);

  Case test_case = {std::move(module)};
  if (mesh.is_for_shardy && sampler.Note(kShardy))
    test_case.steps.push_back(
        {verb::kUseShardy, {absl::StrJoin(mesh.sizes, ".")}});
  return test_case;
}

}  // namespace hlofuzz
