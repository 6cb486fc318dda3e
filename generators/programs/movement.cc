// Operations that move elements about by fixed rules.

#include <algorithm>

#include "absl/strings/str_join.h"
#include "generators/programs/numbers.h"
#include "generators/programs/scope.h"

namespace hlofuzz {

Result AddBroadcast(Scope& scope, const Value& x) {
  Dice& dice = scope.dice();
  const int rank =
      std::min(kMostRank, x.rank() + dice.Pick(std::array{1, 1, 1, 2, 0}));
  Dimensions kept = DrawSubset(dice, rank, x.rank());
  if (x.rank() > 1 && dice.Chance(15)) std::swap(kept.front(), kept.back());
  ArrayShape shape = {x.type};
  for (int i = 0; i < rank; ++i) shape.dimensions.push_back(scope.DrawSize());
  for (int i = 0; i < x.rank(); ++i)
    shape.dimensions[kept[i]] = x.dimensions[i];
  if (shape.size() > kMostElements) return std::nullopt;
  return scope.Emit("broadcast", shape, {x}, {{"dimensions", ListOf(kept)}});
}

Result AddReshape(Scope& scope, const Value& x) {
  Dice& dice = scope.dice();
  Dimensions sizes = x.dimensions;
  for (int changes = dice.DrawCount(3); changes > 0; --changes) {
    const auto place = sizes.begin() + dice.Draw(sizes.size());
    const int way = sizes.empty() ? 0 : dice.Draw(6);
    if (way == 0) {
      sizes.insert(sizes.begin() + dice.Draw(sizes.size() + 1), 1);
    } else if (way == 1) {
      std::erase(sizes, 1);
    } else if (way == 2) {
      std::iter_swap(place, sizes.begin());
    } else if (way == 3 || place + 1 == sizes.end()) {
      int64_t factor = dice.Between(2, 4);
      while (*place % factor != 0) --factor;
      *place /= factor;
      sizes.insert(place + dice.Draw(2), factor);
    } else {
      place[1] *= place[0];
      sizes.erase(place);
    }
  }
  if (sizes.size() > kMostRank) return std::nullopt;
  return scope.Emit("reshape", {x.type, sizes}, {x});
}

Result AddTranspose(Scope& scope, const Value& x) {
  if (x.rank() < 2 && !scope.dice().Chance(10)) return std::nullopt;
  const Dimensions order = DrawPermutation(scope.dice(), x.rank());
  ArrayShape shape = {x.type};
  for (int64_t from : order) shape.dimensions.push_back(x.dimensions[from]);
  return scope.Emit("transpose", shape, {x}, {{"dimensions", ListOf(order)}});
}

Result AddReverse(Scope& scope, const Value& x) {
  if (x.rank() == 0) return std::nullopt;
  Dimensions reversed = DrawPermutation(scope.dice(), x.rank());
  reversed.resize(scope.dice().Between(1, x.rank()));
  return scope.Emit("reverse", x, {x}, {{"dimensions", ListOf(reversed)}});
}

Result AddSlice(Scope& scope, const Value& x) {
  Dice& dice = scope.dice();
  if (x.rank() == 0) return std::nullopt;
  ArrayShape shape = {x.type};
  std::vector<std::string> ranges;
  for (const int64_t size : x.dimensions) {
    int start = 0, limit = size, stride = 1;
    if (dice.Chance(65)) {
      start = dice.Draw(size);
      limit -= dice.Draw(size - start + dice.Wants(Feature::kEmptyArray));
      if (dice.Chance(30)) stride = dice.Between(2, 3);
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
  Dice& dice = scope.dice();
  if (x.rank() == 0 || 3 * x.size() > 2 * kMostElements) return std::nullopt;
  const int along = dice.Draw(x.rank());
  ArrayShape shape = x;
  Values parts = {x};
  for (int count = dice.Pick(std::array{1, 1, 1, 2, 2, 0}); count > 0;
       --count) {
    ArrayShape part = x;
    if (dice.Chance(40)) part.dimensions[along] = scope.DrawSize();
    // Any earlier value that fits, such as another slice of the same array.
    if (const Value other = dice.Pick(scope.values());
        other.type == x.type && other.rank() == x.rank()) {
      part.dimensions[along] = other.dimensions[along];
    }
    if (shape.size() + part.size() > kMostElements) break;
    shape.dimensions[along] += part.dimensions[along];
    const Value added = scope.Obtain(part);
    parts.insert(dice.Chance(35) ? parts.begin() : parts.end(), added);
  }
  return scope.Emit("concatenate", shape, parts,
                    {{"dimensions", ListOf({along})}});
}

Result AddPad(Scope& scope, const Value& x) {
  static constexpr int kEdges[] = {0, 0, 1, 1, 2, 3, -1, -1, -2};
  Dice& dice = scope.dice();
  if (x.rank() == 0) return std::nullopt;
  ArrayShape shape = {x.type};
  std::vector<std::string> paddings;
  for (const int64_t size : x.dimensions) {
    int low = 0, high = 0, interior = 0;
    if (dice.Chance(x.rank() == 1 ? 95 : 60)) {
      low = dice.Pick(kEdges);
      high = dice.Pick(kEdges);
      if (dice.Chance(25)) interior = dice.Between(1, 2);
    }
    const int64_t padded =
        low + high + size + std::max<int64_t>(size - 1, 0) * interior;
    if (padded < 0 || (padded == 0 && !dice.Allows(Feature::kEmptyArray)))
      return std::nullopt;
    shape.dimensions.push_back(padded);
    paddings.push_back(absl::StrCat(low, "_", high, "_", interior));
  }
  if (shape.size() > kMostElements) return std::nullopt;
  const Value filler =
      dice.Chance(50) ? scope.Obtain({x.type}) : scope.Scalar(x.type, 0);
  return scope.Emit("pad", shape, {x, filler},
                    {{"padding", absl::StrJoin(paddings, "x")}});
}

}  // namespace hlofuzz
