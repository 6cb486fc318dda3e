// Dots and convolutions.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "generators/programs/scope.h"
#include "generators/programs/windows.h"

namespace hlofuzz {
namespace {

// One operand of a dot.
struct Side {
  Value value;
  Dimensions batch, contracting;

  void AppendFreeSizes(Dimensions& sizes) const {
    for (int i = 0; i < value.rank(); ++i) {
      if (std::ranges::count(batch, i) + std::ranges::count(contracting, i) ==
          0) {
        sizes.push_back(value.dimensions[i]);
      }
    }
  }
};

// An array of a convolution, whose dimensions are two named ones and then the
// spatial ones, in some order.
struct Labelled {
  Labelled(Tape& tape, int rank) : order(DrawPermutation(tape, rank)) {}

  Dimensions Arranged(const Dimensions& sizes) const {
    Dimensions arranged(order.size());
    for (size_t i = 0; i < order.size(); ++i) arranged[order[i]] = sizes[i];
    return arranged;
  }
  std::string Labels(const char* names) const {
    std::string labels(order.size(), ' ');
    for (size_t i = 0; i < order.size(); ++i) labels[order[i]] = names[i];
    return labels;
  }

  Dimensions order;
};

int64_t DrawDivisor(Tape& tape, int64_t size) {
  int64_t divisor = std::max<int64_t>(size - tape.Draw(size), 1);
  while (size % divisor != 0) --divisor;
  return divisor;
}

}  // namespace

Result AddDot(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.type->kind == NumberType::kPred) return std::nullopt;
  const int contracted =
      std::min(x.rank(), sampler.Pick(std::array{1, 1, 1, 1, 2, 0}));
  const int paired = std::min(
      x.rank(), contracted + sampler.Pick(std::array{0, 0, 0, 1, 1, 2}));
  const int rank = std::min(scope.most_rank(),
                            paired + sampler.Pick(std::array{1, 1, 1, 0, 2}));
  const Dimensions own = DrawPermutation(sampler, x.rank()),
                   its = DrawPermutation(sampler, rank);
  Side left = {x,
               {own.begin() + contracted, own.begin() + paired},
               {own.begin(), own.begin() + contracted}};
  Side right = {{{x.type, Dimensions(rank)}, kNoId},
                {its.begin() + contracted, its.begin() + paired},
                {its.begin(), its.begin() + contracted}};
  for (int i = 0; i < rank; ++i) {
    right.value.dimensions[its[i]] =
        i < paired ? x.dimensions[own[i]] : scope.DrawSize();
  }
  if (sampler.Chance(50)) std::swap(left, right);
  ArrayShape shape = {x.type};
  for (int64_t i : left.batch)
    shape.dimensions.push_back(left.value.dimensions[i]);
  left.AppendFreeSizes(shape.dimensions);
  right.AppendFreeSizes(shape.dimensions);
  Value& other = (left.value.id == kNoId ? left : right).value;
  if (shape.rank() > scope.most_rank() ||
      std::max(shape.size(), other.size()) > scope.most_elements())
    return std::nullopt;
  int64_t products = shape.size();
  for (int i = 0; i < contracted; ++i) products *= x.dimensions[own[i]];
  if (!scope.Affords(products / 4)) return std::nullopt;
  other = scope.Obtain(other);
  Attributes attributes = {{"lhs_batch_dims", ListOf(left.batch)},
                           {"lhs_contracting_dims", ListOf(left.contracting)},
                           {"rhs_batch_dims", ListOf(right.batch)},
                           {"rhs_contracting_dims", ListOf(right.contracting)}};
  std::erase_if(attributes,
                [](const Attribute& list) { return list.value == "{}"; });
  return scope.Emit("dot", shape, {left.value, right.value},
                    std::move(attributes));
}

Result AddConvolution(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.type->kind == NumberType::kPred || x.rank() < 2) return std::nullopt;
  const Labelled input(sampler, x.rank()), kernel(sampler, x.rank()),
      output(sampler, x.rank());
  Dimensions sizes;
  for (int64_t place : input.order) sizes.push_back(x.dimensions[place]);
  const auto window = DrawWindowOver({sizes.begin() + 2, sizes.end()},
                                     /*may_reverse=*/true, sampler);
  if (!window) return std::nullopt;
  const int64_t feature_groups =
      sampler.Chance(20) ? DrawDivisor(sampler, sizes[1]) : 1;
  const int64_t batch_groups = feature_groups == 1 && sampler.Chance(15)
                                   ? DrawDivisor(sampler, sizes[0])
                                   : 1;
  const int64_t features =
      feature_groups * batch_groups * sampler.Between(1, 3);
  Dimensions of_kernel = window->sizes, of_output = window->places;
  of_kernel.insert(of_kernel.begin(), {sizes[1] / feature_groups, features});
  of_output.insert(of_output.begin(), {sizes[0] / batch_groups, features});
  if (std::max(ElementCount(of_kernel), ElementCount(of_output)) >
          scope.most_elements() ||
      !scope.Affords(ElementCount(of_output) * ElementCount(of_kernel) /
                     features))
    return std::nullopt;
  Attributes attributes = {
      {"dim_labels",
       absl::StrCat(input.Labels("bf012345"), "_", kernel.Labels("io012345"),
                    "->", output.Labels("bf012345"))}};
  if (x.rank() > 2) attributes.push_back({"window", window->text});
  if (feature_groups > 1)
    attributes.push_back({"feature_group_count", absl::StrCat(feature_groups)});
  if (batch_groups > 1)
    attributes.push_back({"batch_group_count", absl::StrCat(batch_groups)});
  return scope.Emit("convolution", {x.type, output.Arranged(of_output)},
                    {x, scope.Obtain({x.type, kernel.Arranged(of_kernel)})},
                    std::move(attributes));
}

}  // namespace hlofuzz
