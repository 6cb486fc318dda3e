// Batch normalization, as XLA's operation semantics give it.

#include <cmath>

#include "absl/strings/numbers.h"
#include "reference/values/numbers/scalars.h"
#include "reference/values/op.h"

namespace hlofuzz::values {

namespace {

// The formula may be rearranged, which decides whether an infinity gives a NaN.
std::vector<Tensor> FiniteOperands(const Op& op) {
  std::vector<Tensor> operands;
  for (int i = 0; i < op.operand_count(); ++i) {
    operands.push_back(op.Build(op.operand(i).shape(), [&](const Index& index) {
      const Element& element = op.operand(i)[index];
      return element.is_specified() && !std::isfinite(element.real.value)
                 ? Element::Unspecified(Cause::kRounding)
                 : element;
    }));
  }
  return operands;
}

class BatchNorm {
 public:
  explicit BatchNorm(const Op& op)
      : op_(op),
        operands_(FiniteOperands(op)),
        input_(operands_.at(0)),
        type_(input_.type()),
        feature_(op.Number("feature_index")) {
    if (type_.kind != NumberType::kFloat || input_.shape().dynamic != 0 ||
        input_.shape().count() == 0)
      throw Uninterpreted();
    float epsilon = 0;
    Require(absl::SimpleAtof(op.Text("epsilon"), &epsilon),
            "it needs an epsilon");
    epsilon_ = Literal(epsilon);
    count_ = Literal(static_cast<double>(input_.shape().count()) /
                     static_cast<double>(input_.sizes().at(feature_)));
  }

  Value Inference() const {
    return {Normalized(operands_.at(3), operands_.at(4))};
  }

  Value Training() const {
    const Tensor mean = Mean([&](const Index& index) { return input_[index]; });
    const Tensor variance = Mean([&](const Index& index) {
      const Element deviation = subtract_(input_[index], At(mean, index));
      return multiply_(deviation, deviation);
    });
    return {Normalized(mean, variance), mean, variance};
  }

  Value Gradient() const {
    const Tensor &scale = operands_.at(1), &mean = operands_.at(2),
                 &variance = operands_.at(3), &incoming = operands_.at(4);
    const Tensor of_scale = Sum([&](const Index& index) {
      return multiply_(incoming[index], Standardized(index, mean, variance));
    });
    const Tensor of_offset =
        Sum([&](const Index& index) { return incoming[index]; });
    const Tensor of_input = op_.Build(input_.shape(), [&](const Index& index) {
      const Element shared = add_(
          At(of_offset, index),
          multiply_(Standardized(index, mean, variance), At(of_scale, index)));
      return multiply_(divide_(At(scale, index), Spread(index, variance)),
                       subtract_(incoming[index], divide_(shared, count_)));
    });
    return {of_input, of_scale, of_offset};
  }

 private:
  using Term = absl::FunctionRef<Element(const Index&)>;

  Element Literal(double number) const {
    return Convert(*FindType("f64"), type_,
                   Element::OfReal(Bounded::Exact(number)));
  }

  // The element of an array of features that goes with this one of the input.
  const Element& At(const Tensor& features, const Index& index) const {
    return features.at(index[feature_]);
  }

  // For each feature, over the other dimensions.
  Tensor Sum(Term term) const {
    const int64_t features = input_.sizes()[feature_];
    std::vector<Element> sums(features, Literal(0));
    op_.context.Spend(4 * static_cast<double>(input_.shape().count()));
    ForEachIndex(input_.sizes(), [&](const Index& index) {
      sums[index[feature_]] = add_(sums[index[feature_]], term(index));
    });
    return {{&type_, {features}}, std::move(sums)};
  }

  Tensor Mean(Term term) const {
    const Tensor sums = Sum(term);
    return op_.Build(sums.shape(), [&](const Index& index) {
      return divide_(sums[index], count_);
    });
  }

  Element Spread(const Index& index, const Tensor& variance) const {
    return sqrt_(add_(At(variance, index), epsilon_));
  }

  Element Standardized(const Index& index, const Tensor& mean,
                       const Tensor& variance) const {
    return divide_(subtract_(input_[index], At(mean, index)),
                   Spread(index, variance));
  }

  Tensor Normalized(const Tensor& mean, const Tensor& variance) const {
    return op_.Build(input_.shape(), [&](const Index& index) {
      return add_(multiply_(Standardized(index, mean, variance),
                            At(operands_.at(1), index)),
                  At(operands_.at(2), index));
    });
  }

  const Op& op_;
  const std::vector<Tensor> operands_;
  const Tensor& input_;
  const Type& type_;
  const int64_t feature_;
  const BinaryFunction add_ = FindBinary("add", type_),
                       subtract_ = FindBinary("subtract", type_),
                       multiply_ = FindBinary("multiply", type_),
                       divide_ = FindBinary("divide", type_);
  const UnaryFunction sqrt_ = FindUnary("sqrt", type_);
  Element epsilon_, count_;
};

}  // namespace

Handlers NormalizationHandlers() {
  return {{"batch-norm-grad",
           [](const Op& op) { return BatchNorm(op).Gradient(); }},
          {"batch-norm-inference",
           [](const Op& op) { return BatchNorm(op).Inference(); }},
          {"batch-norm-training",
           [](const Op& op) { return BatchNorm(op).Training(); }}};
}

}  // namespace hlofuzz::values
