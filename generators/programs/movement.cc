// Operations that move elements about by fixed rules.

#include <algorithm>

#include "absl/strings/str_join.h"
#include "generators/programs/features.h"
#include "generators/programs/numbers.h"
#include "generators/programs/scope.h"

namespace hlofuzz {

Result AddBroadcast(Scope& scope, const Value& x) {
  if (x.rank() > scope.most_rank()) return std::nullopt;
  Sampler& sampler = scope.sampler();
  const int rank = std::min(scope.most_rank(),
                            x.rank() + sampler.Pick(std::array{1, 1, 1, 2, 0}));
  Dimensions kept = DrawSubset(sampler, rank, x.rank());
  if (x.rank() > 1 && sampler.Chance(15)) std::swap(kept.front(), kept.back());
  ArrayShape shape = {x.type};
  for (int i = 0; i < rank; ++i) shape.dimensions.push_back(scope.DrawSize());
  for (int i = 0; i < x.rank(); ++i)
    shape.dimensions[kept[i]] = x.dimensions[i];
  if (shape.size() > scope.most_elements()) return std::nullopt;
  return scope.Emit("broadcast", shape, {x}, {{"dimensions", ListOf(kept)}});
}

Result AddReshape(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  Dimensions sizes = x.dimensions;
  for (int changes = sampler.DrawCount(3); changes > 0; --changes) {
    const auto place = sizes.begin() + sampler.Draw(sizes.size());
    const int way = sizes.empty() ? 0 : sampler.Draw(6);
    if (way == 0) {
      sizes.insert(sizes.begin() + sampler.Draw(sizes.size() + 1), 1);
    } else if (way == 1) {
      std::erase(sizes, 1);
    } else if (way == 2) {
      std::iter_swap(place, sizes.begin());
    } else if (way == 3 || place + 1 == sizes.end()) {
      int64_t factor = sampler.Between(2, 4);
      while (*place % factor != 0) --factor;
      *place /= factor;
      sizes.insert(place + sampler.Draw(2), factor);
    } else {
      place[1] *= place[0];
      sizes.erase(place);
    }
  }
  if (sizes.size() > scope.most_rank()) return std::nullopt;
  return scope.Emit("reshape", {x.type, sizes}, {x});
}

Result AddTranspose(Scope& scope, const Value& x) {
  if (x.rank() < 2 && !scope.sampler().Chance(10)) return std::nullopt;
  const Dimensions order = DrawPermutation(scope.sampler(), x.rank());
  ArrayShape shape = {x.type};
  for (int64_t from : order) shape.dimensions.push_back(x.dimensions[from]);
  return scope.Emit("transpose", shape, {x}, {{"dimensions", ListOf(order)}});
}

Result AddReverse(Scope& scope, const Value& x) {
  if (x.rank() == 0) return std::nullopt;
  Dimensions reversed = DrawPermutation(scope.sampler(), x.rank());
  reversed.resize(scope.sampler().Between(1, x.rank()));
  return scope.Emit("reverse", x, {x}, {{"dimensions", ListOf(reversed)}});
}

Result AddSlice(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0) return std::nullopt;
  ArrayShape shape = {x.type};
  std::vector<std::string> ranges;
  for (const int64_t size : x.dimensions) {
    int start = 0, limit = size, stride = 1;
    if (sampler.Chance(65)) {
      start = sampler.Draw(size);
      limit -= sampler.Draw(size - start + sampler.Wants(feature::kEmptyArray));
      if (sampler.Chance(30)) stride = sampler.Between(2, 3);
    }
    shape.dimensions.push_back((limit - start + stride - 1) / stride);
    ranges.push_back(absl::StrCat("[", start, ":", limit,
                                  stride > 1 ? absl::StrCat(":", stride) : "",
                                  "]"));
  }
  return scope.Emit(
      "slice", shape, {x},
      {{"slice", absl::StrCat("{", absl::StrJoin(ranges, ", "), "}")}});
}

Result AddConcatenate(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0 || 3 * x.size() > 2 * scope.most_elements())
    return std::nullopt;
  const int along = sampler.Draw(x.rank());
  ArrayShape shape = x;
  Values parts = {x};
  for (int count = sampler.Pick(std::array{1, 1, 1, 2, 2, 0}); count > 0;
       --count) {
    ArrayShape part = x;
    if (sampler.Chance(40)) part.dimensions[along] = scope.DrawSize();
    // Any earlier value that fits, such as another slice of the same array.
    if (const Value other = sampler.Pick(scope.values());
        other.type == x.type && other.rank() == x.rank()) {
      part.dimensions[along] = other.dimensions[along];
    }
    if (shape.size() + part.size() > scope.most_elements()) break;
    shape.dimensions[along] += part.dimensions[along];
    const Value added = scope.Obtain(part);
    parts.insert(sampler.Chance(35) ? parts.begin() : parts.end(), added);
  }
  return scope.Emit("concatenate", shape, parts,
                    {{"dimensions", ListOf({along})}});
}

Result AddPad(Scope& scope, const Value& x) {
  static constexpr int kEdges[] = {0, 0, 1, 1, 2, 3, -1, -1, -2};
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0) return std::nullopt;
  ArrayShape shape = {x.type};
  std::vector<std::string> paddings;
  for (const int64_t size : x.dimensions) {
    int low = 0, high = 0, interior = 0;
    if (sampler.Chance(x.rank() == 1 ? 95 : 60)) {
      low = sampler.Pick(kEdges);
      high = sampler.Pick(kEdges);
      if (sampler.Chance(25)) interior = sampler.Between(1, 2);
    }
    const int64_t padded =
        low + high + size + std::max<int64_t>(size - 1, 0) * interior;
    if (padded < 0 || (padded == 0 && !sampler.Allows(feature::kEmptyArray)))
      return std::nullopt;
    shape.dimensions.push_back(padded);
    paddings.push_back(absl::StrCat(low, "_", high, "_", interior));
  }
  if (shape.size() > scope.most_elements()) return std::nullopt;
  const Value filler =
      sampler.Chance(50) ? scope.Obtain({x.type}) : scope.Scalar(x.type, 0);
  return scope.Emit("pad", shape, {x, filler},
                    {{"padding", absl::StrJoin(paddings, "x")}});
}

}  // namespace hlofuzz
