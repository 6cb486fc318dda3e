#include "reference/values/operations/contraction.h"

#include "absl/strings/match.h"

namespace hlofuzz::values {

std::vector<Sum::Factor> FactorsOf(const Op& op, const Tensor& tensor,
                                   const Index& sizes, const Index& order) {
  op.context.MakeRoom(CountOf(sizes));
  op.context.Spend(static_cast<double>(CountOf(sizes)));
  std::vector<Sum::Factor> factors;
  factors.reserve(CountOf(sizes));
  Index source = sizes;
  ForEachIndex(Pick(sizes, order), [&](const Index& index) {
    Put(source, order, index);
    factors.push_back(Sum::FactorOf(tensor.type(), tensor[source]));
  });
  return factors;
}

double MostRoundings(const Op& op, const Type& sum) {
  const Type* bf16 = FindType("bf16");
  if (&sum != bf16 || &op.operand(0).type() != bf16 ||
      &op.operand(1).type() != bf16 ||
      absl::StartsWith(op.Text("algorithm"), "dot_"))
    return HUGE_VAL;
  return 1 + static_cast<double>(DevicesOf(op.context.module()).partitions);
}

void RequireNumbersOfOneKind(const Op& op) {
  // More operands make it sparse. Other mixtures have no stated meaning.
  if (op.operand_count() != 2 ||
      (op.type().is_integer() && !(op.operand(0).type().is_integer() &&
                                   op.operand(1).type().is_integer())) ||
      (!op.type().is_complex() && (op.operand(0).type().is_complex() ||
                                   op.operand(1).type().is_complex())))
    throw Uninterpreted();
}

}  // namespace hlofuzz::values
