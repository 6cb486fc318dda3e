#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "reference/values/numbers/scalars.h"
#include "reference/values/operations/contraction.h"

namespace hlofuzz::values {

namespace {

// An algorithm such as dot_bf16_bf16_f32 names the types that the operands may
// be rounded to, and that of the sum.
struct DotOperands {
  Tensor lhs, rhs;
  const Type* accumulator;
};

DotOperands ApplyAlgorithm(const Op& op) {
  const absl::string_view algorithm = op.Text("algorithm");
  if (algorithm.empty() || algorithm == "unset")
    return {op.operand(0), op.operand(1), &op.type()};
  // The 10 bits of tf32's mantissa are more than bf16 has.
  const std::vector<std::string> words =
      absl::StrSplit(absl::StrReplaceAll(algorithm, {{"tf32", "bf16"}}), '_');
  const auto type_at = [&](size_t i) {
    const Type* type = FindType(words.at(i));
    if (type == nullptr || op.type().kind != NumberType::kFloat)
      throw Uninterpreted();
    return type;
  };
  const auto rounded = [&](int i) {
    const Tensor& operand = op.operand(i);
    const Type &from = operand.type(), &to = *type_at(1 + i);
    if (from.kind != NumberType::kFloat) throw Uninterpreted();
    return op.Build(operand.shape(), [&](const Index& index) {
      return Convert(from, to, operand[index]);
    });
  };
  return {rounded(0), rounded(1), type_at(3)};
}

// Each side becomes a list of rows for each batch.
Value Dot(const Op& op) {
  RequireNumbersOfOneKind(op);
  const DotOperands operands = ApplyAlgorithm(op);
  const Tensor &lhs = operands.lhs, &rhs = operands.rhs;
  const Index lhs_batch = op.Numbers("lhs_batch_dims"),
              lhs_summed = op.Numbers("lhs_contracting_dims");
  const Index rhs_batch = op.Numbers("rhs_batch_dims"),
              rhs_summed = op.Numbers("rhs_contracting_dims");
  const Index lhs_free = Others(lhs.shape().rank(), {lhs_batch, lhs_summed}),
              rhs_free = Others(rhs.shape().rank(), {rhs_batch, rhs_summed});
  Require(lhs_batch.size() == rhs_batch.size() &&
              lhs_summed.size() == rhs_summed.size(),
          "its dimensions don't pair up");
  Index lhs_sizes = lhs.sizes(), rhs_sizes = rhs.sizes();
  const Index lhs_paired = Joined({lhs_batch, lhs_summed}),
              rhs_paired = Joined({rhs_batch, rhs_summed});
  for (size_t i = 0; i < lhs_paired.size(); ++i) {
    int64_t &a = lhs_sizes[lhs_paired[i]], &b = rhs_sizes[rhs_paired[i]];
    Require(a == b || lhs.shape().IsDynamic(lhs_paired[i]) ||
                rhs.shape().IsDynamic(rhs_paired[i]),
            "its operands differ in size");
    a = b = std::min(a, b);
  }
  const Shape shape = op.Result(
      op.type(), Joined({Pick(lhs_sizes, Joined({lhs_batch, lhs_free})),
                         Pick(rhs_sizes, rhs_free)}));
  const int64_t length = CountOf(Pick(lhs_sizes, lhs_summed)),
                rows = CountOf(Pick(lhs_sizes, lhs_free)),
                columns = CountOf(Pick(rhs_sizes, rhs_free));
  op.context.Spend(static_cast<double>(shape.count()) *
                   static_cast<double>(length) / kProductsPerStep);

  const std::vector<Sum::Factor> left = FactorsOf(
                                     op, lhs, lhs_sizes,
                                     Joined({lhs_batch, lhs_free, lhs_summed})),
                                 right = FactorsOf(
                                     op, rhs, rhs_sizes,
                                     Joined({rhs_batch, rhs_free, rhs_summed}));
  const double most_roundings = MostRoundings(op, *operands.accumulator);
  int64_t position = 0;
  return {op.Build(shape, [&](const Index&) {
    const int64_t row = position / columns,
                  column = row / rows * columns + position++ % columns;
    Sum sum(*operands.accumulator, most_roundings);
    for (int64_t k = 0; k < length; ++k)
      sum.AddProduct(left[row * length + k], right[column * length + k]);
    return Convert(*operands.accumulator, *shape.type, sum.Result());
  })};
}

}  // namespace

Handlers DotHandlers() { return {{"dot", Dot}}; }

}  // namespace hlofuzz::values
