#include "absl/strings/str_split.h"
#include "reference/values/operations/contraction.h"
#include "reference/values/operations/window.h"

namespace hlofuzz::values {

namespace {

// The dimensions that a part of `dim_labels`, such as "b01f", names.
struct Labels {
  Labels(absl::string_view text, char outer_label, char feature_label, int rank)
      : outer(static_cast<int64_t>(text.find(outer_label))),
        feature(static_cast<int64_t>(text.find(feature_label))) {
    for (char digit = '0';
         digit <= '9' && text.find(digit) != absl::string_view::npos; ++digit)
      spatial.push_back(static_cast<int64_t>(text.find(digit)));
    if (!Others(rank, {order()}).empty()) throw Uninterpreted();
  }

  Index order() const { return Joined({{outer}, spatial, {feature}}); }

  // The batch, or a kernel's output feature.
  int64_t outer;
  int64_t feature;
  Index spatial;
};

// For each offset in the window, the position that it covers among the
// operand's places, or -1.
Index PositionsCovered(const Window& window, const Shape& places,
                       const Index& place) {
  Index positions;
  ForEachIndex(window.sizes(), [&](Index offset) {
    for (size_t d = 0; d < offset.size(); ++d) {
      if (window.IsReversed(d)) offset[d] = window.sizes()[d] - 1 - offset[d];
    }
    const Index covered = window.Covered(place, offset);
    positions.push_back(places.Contains(covered) ? places.PositionOf(covered)
                                                 : -1);
  });
  return positions;
}

Value Convolution(const Op& op) {
  RequireNumbersOfOneKind(op);
  const Tensor &lhs = op.operand(0), &kernel = op.operand(1);
  const int rank = lhs.shape().rank();
  const std::vector<absl::string_view> texts = absl::StrSplit(
      op.Text("dim_labels"), absl::ByAnyChar("_->"), absl::SkipEmpty());
  const Labels in(texts.at(0), 'b', 'f', rank),
      weights(texts.at(1), 'o', 'i', kernel.shape().rank()),
      out(texts.at(2), 'b', 'f', rank);
  const Window window(op);
  const Shape places = {nullptr, Pick(lhs.sizes(), in.spatial)};
  const int64_t features = kernel.sizes()[weights.feature],
                outputs = kernel.sizes()[weights.outer];
  const int64_t feature_groups = op.Number("feature_group_count", 1),
                batch_groups = op.Number("batch_group_count", 1);
  if (kernel.shape().dynamic != 0 || lhs.shape().IsDynamic(in.feature) ||
      (lhs.shape().IsDynamic(in.outer) && batch_groups > 1))
    throw Uninterpreted();
  Require(Pick(kernel.sizes(), weights.spatial) == window.sizes() &&
              features * feature_groups == lhs.sizes()[in.feature] &&
              feature_groups > 0 && batch_groups > 0,
          "its kernel doesn't fit its window or its groups");
  const int64_t batches = lhs.sizes()[in.outer] / batch_groups,
                offsets = CountOf(window.sizes());
  Index index(rank);
  Put(index, out.order(),
      Joined({{batches}, window.PlacesIn(places.sizes), {outputs}}));
  const Shape shape = op.Result(op.type(), index);
  op.context.Spend(static_cast<double>(shape.count()) *
                   static_cast<double>(offsets) *
                   (1 + static_cast<double>(features) / kProductsPerStep));

  const std::vector<Sum::Factor> left = FactorsOf(op, lhs, lhs.sizes(),
                                                  in.order()),
                                 right = FactorsOf(op, kernel, kernel.sizes(),
                                                   weights.order());
  std::vector<Element> result = op.context.Allocate(shape.count());
  result.resize(shape.count());
  if (result.empty()) return {Tensor(shape, result)};
  const double most_roundings = MostRoundings(op, *shape.type);
  ForEachIndex(Pick(shape.sizes, out.spatial), [&](const Index& place) {
    const Index covered = PositionsCovered(window, places, place);
    Put(index, out.spatial, place);
    ForEachIndex({batches, outputs}, [&](const Index& pair) {
      // Each group of output features has its own part of the batch or of the
      // features.
      const int64_t output = pair[1],
                    batch = output * batch_groups / outputs * batches + pair[0],
                    first_feature =
                        output * feature_groups / outputs * features;
      Sum sum(*shape.type, most_roundings);
      for (int64_t k = 0; k < offsets; ++k) {
        const Sum::Factor* weight =
            right.data() + (output * offsets + k) * features;
        const int64_t start =
            (batch * places.count() + covered[k]) * features * feature_groups +
            first_feature;
        for (int64_t i = 0; i < features; ++i) {
          if (covered[k] < 0) {
            sum.MayAddZeroTimes(weight[i]);
          } else {
            sum.AddProduct(left[start + i], weight[i]);
          }
        }
      }
      Put(index, {out.outer, out.feature}, pair);
      result[shape.PositionOf(index)] = sum.Result();
    });
  });
  return {Tensor(shape, std::move(result))};
}

}  // namespace

Handlers ConvolutionHandlers() { return {{"convolution", Convolution}}; }

}  // namespace hlofuzz::values
