// The layers of neural networks, in the forms that compilers fuse or hand to
// library kernels.

#include "absl/strings/str_join.h"
#include "generators/compile/families.h"

namespace hlofuzz {

namespace {

// Narrow operands often add up in a wider type.
const NumberType* DrawAccumulator(Sampler& sampler, const NumberType* type) {
  if (type->bits >= 32 || sampler.Chance(40)) return type;
  return FindNumberType(type->is_integer() ? "s32" : "f32");
}

// A bias along the last dimension, and an activation.
Value WithEpilogue(Scope& scope, Value y) {
  Sampler& sampler = scope.sampler();
  if (sampler.Chance(40)) {
    const Value bias = scope.Emit(
        "broadcast", y, {scope.Obtain({y.type, {y.dimensions.back()}})},
        {{"dimensions", ListOf({y.rank() - 1})}});
    y = scope.Emit(sampler.Chance(70) ? "add" : "multiply", y, {y, bias});
  }
  if (y.type->kind != NumberType::kComplex && sampler.Chance(30))
    y = scope.Emit("maximum", y, {y, scope.Uniform(y, 0)});
  return y;
}

// One dimension of a window.
struct Axis {
  int64_t size = 1, stride = 1, low = 0, high = 0, holes = 1, dilation = 1;

  int64_t PlacesIn(int64_t length) const {
    const int64_t room =
        (length - 1) * holes + low + high - (size - 1) * dilation;
    return room < 0 ? 0 : room / stride + 1;
  }
};

Axis DrawAxis(Sampler& sampler, int64_t size) {
  Axis axis = {size};
  if (sampler.Chance(35)) axis.stride = sampler.Chance(50) ? size : 2;
  if (sampler.Chance(12)) axis.holes = sampler.Between(2, 3);
  if (sampler.Chance(12)) axis.dilation = sampler.Between(2, 3);
  if (sampler.Chance(40)) {
    axis.low = (size - 1) / 2;
    axis.high = size / 2;
  } else if (sampler.Chance(35)) {
    axis.low = sampler.Between(-2, 3);
    axis.high = sampler.Between(-2, 3);
  }
  return axis;
}

std::string WindowOf(const std::vector<Axis>& axes) {
  std::string text = "{size=";
  const auto add = [&](const char* key, int64_t Axis::* field) {
    absl::StrAppend(&text, key,
                    absl::StrJoin(axes, "x", [&](auto* out, const Axis& axis) {
                      absl::StrAppend(out, axis.*field);
                      if (field == &Axis::low)
                        absl::StrAppend(out, "_", axis.high);
                    }));
  };
  add("", &Axis::size);
  add(" stride=", &Axis::stride);
  add(" pad=", &Axis::low);
  add(" lhs_dilate=", &Axis::holes);
  add(" rhs_dilate=", &Axis::dilation);
  return text + "}";
}

bool Fits(const Scope& scope, const Dimensions& sizes) {
  const int64_t count = ElementCount(sizes);
  return count > 0 && count <= scope.most_elements();
}

}  // namespace

Result AddLayer(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0 || x.type->kind == NumberType::kPred) return std::nullopt;
  const int batches = x.rank() > 2 && sampler.Chance(60) ? x.rank() - 2 : 0;
  const int64_t depth = x.dimensions.back(), width = scope.DrawSize();
  const bool is_transposed = sampler.Chance(35);
  Dimensions weights(x.dimensions.begin(), x.dimensions.begin() + batches);
  weights.push_back(is_transposed ? width : depth);
  weights.push_back(is_transposed ? depth : width);
  ArrayShape shape = {DrawAccumulator(sampler, x.type), x.dimensions};
  shape.dimensions.back() = width;
  if (!Fits(scope, weights) || !Fits(scope, shape.dimensions) ||
      !scope.Affords(x.size() * width / 4))
    return std::nullopt;
  const std::string batch = ListOf(DimensionsBut(batches, -1));
  Attributes attributes = {
      {"lhs_contracting_dims", ListOf({x.rank() - 1})},
      {"rhs_contracting_dims", ListOf({batches + (is_transposed ? 1 : 0)})}};
  if (batches > 0)
    attributes.insert(attributes.end(),
                      {{"lhs_batch_dims", batch}, {"rhs_batch_dims", batch}});
  return WithEpilogue(
      scope, scope.Emit("dot", shape, {x, scope.Obtain({x.type, weights})},
                        std::move(attributes)));
}

Result AddImageConvolution(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.type->kind == NumberType::kPred || x.size() == 0) return std::nullopt;
  Dimensions input = x.dimensions;
  if (x.rank() < 3 || x.rank() > 5) {
    input = {sampler.Between(1, 2)};
    for (int spatial = sampler.Pick(std::array{2, 2, 2, 1, 3}); spatial > 0;
         --spatial)
      input.push_back(sampler.Between(1, scope.is_large() ? 18 : 3));
    input.push_back(sampler.Pick(std::array{1, 2, 3, 4, 8, 8, 16, 17, 32}));
  }
  const int64_t channels = input.back();
  const int64_t groups = sampler.Chance(20)                        ? channels
                         : channels % 2 == 0 && sampler.Chance(15) ? 2
                                                                   : 1;
  const int64_t features =
      groups * sampler.Pick(std::array{1, 1, 2, 3, groups > 2 ? 1 : 16});
  std::vector<Axis> axes;
  Dimensions kernel, output = {input[0]};
  std::string spatial;
  for (size_t i = 1; i + 1 < input.size(); ++i) {
    axes.push_back(
        DrawAxis(sampler, sampler.Pick(std::array{1, 1, 2, 3, 3, 5})));
    kernel.push_back(axes.back().size);
    output.push_back(axes.back().PlacesIn(input[i]));
    absl::StrAppend(&spatial, i - 1);
  }
  kernel.insert(kernel.end(), {channels / groups, features});
  output.push_back(features);
  if (!Fits(scope, input) || !Fits(scope, kernel) || !Fits(scope, output) ||
      !scope.Affords(ElementCount(output) * ElementCount(kernel) / features))
    return std::nullopt;
  Attributes attributes = {
      {"window", WindowOf(axes)},
      {"dim_labels",
       absl::StrCat("b", spatial, "f_", spatial, "io->b", spatial, "f")}};
  if (groups > 1)
    attributes.push_back({"feature_group_count", absl::StrCat(groups)});
  const Values operands = {
      input == x.dimensions ? x : scope.Obtain({x.type, input}),
      scope.Obtain({x.type, kernel})};
  return WithEpilogue(
      scope,
      scope.Emit("convolution", {DrawAccumulator(sampler, x.type), output},
                 operands, std::move(attributes)));
}

// As in a softmax: a reduction that is spread over its operand again.
Result AddNormalization(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0) return std::nullopt;
  const int along = sampler.Chance(50) ? x.rank() - 1 : sampler.Draw(x.rank());
  const Value terms =
      sampler.Chance(40) ? Combine(scope, x, scope.Obtain(x)) : x;
  ArrayShape shape = terms;
  shape.dimensions.erase(shape.dimensions.begin() + along);
  if (shape.size() > scope.most_elements()) return std::nullopt;
  const auto [combiner, identities] = AddCombiner(scope, {terms});
  const Value reduced = scope.Emit(
      "reduce", shape, {terms, scope.Scalar(shape.type, identities[0])},
      {{"dimensions", ListOf({along})}}, {{"to_apply", combiner}});
  return Combine(
      scope, terms,
      scope.Emit("broadcast", terms, {reduced},
                 {{"dimensions", ListOf(DimensionsBut(x.rank(), along))}}));
}

Result AddPooling(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0 || x.size() == 0) return std::nullopt;
  std::vector<Axis> axes(x.rank());
  const int along = sampler.Draw(x.rank());
  if (const int64_t length = x.dimensions[along]; sampler.Chance(40)) {
    // A running sum, from either end.
    axes[along].size = length;
    (sampler.Chance(70) ? axes[along].low : axes[along].high) = length - 1;
  } else {
    for (int i = 0; i < x.rank(); ++i) {
      if (i == along || sampler.Chance(40))
        axes[i] =
            DrawAxis(sampler, sampler.Pick(std::array{2, 2, 3, 1, 4, 8, 33}));
    }
  }
  Dimensions sizes, places;
  for (int i = 0; i < x.rank(); ++i) {
    sizes.push_back(axes[i].size);
    places.push_back(axes[i].PlacesIn(x.dimensions[i]));
  }
  if (!Fits(scope, places) ||
      !scope.Affords(2 * ElementCount(places) * ElementCount(sizes)))
    return std::nullopt;
  const auto [combiner, identities] = AddCombiner(scope, {x});
  return scope.Emit("reduce-window", {x.type, places},
                    {x, scope.Scalar(x.type, identities[0])},
                    {{"window", WindowOf(axes)}}, {{"to_apply", combiner}});
}

}  // namespace hlofuzz
