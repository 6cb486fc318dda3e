#ifndef HLOFUZZ_REFERENCE_VALUES_OPERATIONS_COMBINER_H_
#define HLOFUZZ_REFERENCE_VALUES_OPERATIONS_COMBINER_H_

#include "absl/functional/function_ref.h"
#include "reference/values/numbers/scalars.h"
#include "reference/values/op.h"

namespace hlofuzz::values {

// One element of each of the arrays that an operation takes together.
using Row = absl::InlinedVector<Element, 2>;

// A list of rows that needn't be stored.
struct Rows {
  int64_t count;
  absl::FunctionRef<Row(int64_t)> at;
};

// A computation on scalars, as a reduction, scatter, sort or map has it.
class Combiner {
 public:
  Combiner(const Op& op, absl::string_view role);

  // The two rows are its arguments, one after the other.
  Row operator()(const Row& a, const Row& b = {}) const;

  // Joins the rows into `first`, once each, in any order.
  Row Accumulate(const Row& first, const Rows& rows) const;
  // Joins them in any order and grouping, with any number of initial values.
  Row Reduce(const Row& initial, const Rows& rows) const;

 private:
  // An operation whose order doesn't show, but for rounding.
  struct Plain {
    const Type* type;
    absl::string_view opcode;
    BinaryFunction apply;
  };

  // `first` may be null.
  Row JoinPlainly(const Row* first, const Rows& rows) const;
  Row JoinInTurn(Row first, const Rows& rows, int64_t start, int step) const;
  Row JoinAsTree(const Rows& rows) const;
  Row WithinRange(Row result, const Rows& rows) const;
  Row Widened(Row row) const;

  Context& context_;
  ComputationId callee_;
  std::vector<Shape> parameters_;
  // One for each array, if each is joined on its own in such a way.
  std::vector<Plain> plain_;
  // The arrays that it multiplies as complex numbers.
  std::vector<size_t> complex_products_;
};

// The row at one index of `count` operands, from `first` on.
Row RowAt(const Op& op, int first, int count, const Index& index);

// The value whose `count` leaves have `row_at(index)` at each index.
Value BuildRows(const Op& op, int count, const Index& sizes,
                absl::FunctionRef<Row(const Index&)> row_at);

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_OPERATIONS_COMBINER_H_
