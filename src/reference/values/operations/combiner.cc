#include "reference/values/operations/combiner.h"

#include "base/text.h"
#include "hlo/graph.h"
#include "reference/values/numbers/sum.h"

namespace hlofuzz::values {

namespace {

// Up to so many rows, each gets a turn at coming last.
constexpr int64_t kMostRotated = 16;

// Where two ways to join the rows differ, the element is unspecified.
void Allow(Row& result, const Row& other, Cause cause) {
  for (size_t i = 0; i < result.size(); ++i)
    result[i] = Either(result[i], other.at(i), cause);
}

bool AreAlike(const Row& a, const Row& b) {
  return std::ranges::equal(
      a, b, [](const Element& x, const Element& y) { return Overlap(x, y); });
}

bool IsIdentity(absl::string_view opcode, const Type& type, const Element& a) {
  if (!a.is_specified()) return false;
  if (!type.is_integer()) {
    const double identity = opcode == "add"        ? 0
                            : opcode == "multiply" ? 1
                            : opcode == "maximum"  ? -HUGE_VAL
                                                   : HUGE_VAL;
    return a.real.low == identity && a.real.high == identity &&
           a.imaginary.low == 0 && a.imaginary.high == 0;
  }
  const int64_t lowest =
      type.is_signed() ? type.Wrap(uint64_t{1} << (type.bits - 1)) : 0;
  return a.integer == (opcode == "multiply"  ? 1
                       : opcode == "and"     ? type.Wrap(-1)
                       : opcode == "maximum" ? lowest
                       : opcode == "minimum" ? type.Wrap(~lowest)
                                             : 0);
}

}  // namespace

Combiner::Combiner(const Op& op, absl::string_view role)
    : context_(op.context), callee_(op.Callee(role)) {
  // How often it runs is open.
  context_.LoseEffects(op.instruction);
  const Module& module = context_.module();
  const std::vector<InstructionId> parameters = ParametersOf(module, callee_);
  for (InstructionId id : parameters) {
    parameters_.push_back(LeavesOf(module[id].shape).at(0));
    Require(!parameters_.back().is_token() && parameters_.back().rank() == 0,
            "its computation must take scalars");
  }
  // XLA lets floats of other widths meet here, and doesn't say where they
  // round.
  for (int i = 0; i < std::ssize(parameters) / 2 &&
                  !IsOneOf(op.instruction.opcode, {"map", "sort"});
       ++i) {
    if (parameters_[i].type != &op.type(i) ||
        parameters_[i].type != &op.operand(i).type())
      throw Uninterpreted();
  }
  const InstructionId root = module.computations[callee_].root;
  const IdList joined =
      module[root].opcode == "tuple" ? module[root].operands : IdList{root};
  for (size_t i = 0;
       i < joined.size() && parameters.size() == 2 * joined.size(); ++i) {
    const std::string& opcode = module[joined[i]].opcode;
    const Type& type = *parameters_[i].type;
    if (type.is_complex() && opcode == "multiply")
      complex_products_.push_back(i);
    if (std::ranges::is_permutation(
            module[joined[i]].operands,
            IdList{parameters[i], parameters[i + joined.size()]}) &&
        IsOneOf(opcode, {"add", "and", "maximum", "minimum", "multiply", "or",
                         "xor"}) &&
        (!type.is_complex() || opcode == "add") && FindBinary(opcode, type))
      plain_.push_back({&type, opcode, FindBinary(opcode, type)});
  }
  if (plain_.size() != joined.size()) plain_.clear();
}

Row Combiner::operator()(const Row& a, const Row& b) const {
  context_.Spend(1);
  Row result;
  if (!plain_.empty() && b.size() == plain_.size()) {
    for (size_t i = 0; i < plain_.size(); ++i)
      result.push_back(plain_[i].apply(a.at(i), b[i]));
    return result;
  }
  absl::InlinedVector<Value, 4> arguments;
  for (const Row* row : {&a, &b}) {
    for (const Element& element : *row) {
      const Shape& shape = parameters_.at(arguments.size());
      arguments.emplace_back().emplace_back(shape, element);
    }
  }
  for (const Tensor& leaf : context_.Call(callee_, arguments))
    result.push_back(leaf.scalar());
  return result;
}

Row Combiner::JoinPlainly(const Row* first, const Rows& rows) const {
  context_.Spend(static_cast<double>(rows.count));
  Row result;
  for (const auto& [type, opcode, apply] : plain_) {
    const auto each = [&](auto take) {
      if (first != nullptr) take(first->at(result.size()));
      for (int64_t i = 0; i < rows.count; ++i)
        take(rows.at(i).at(result.size()));
    };
    if (opcode == "add") {
      Sum sum(*type);
      each([&](const Element& a) { sum.Add(a); });
      result.push_back(sum.Result());
    } else if (opcode == "multiply" && !type->is_integer()) {
      Product product(*type);
      each([&](const Element& a) { product.Multiply(a); });
      result.push_back(product.Result());
    } else {
      std::optional<Element> joined;
      each([&, &apply = apply](const Element& a) {
        joined = joined ? apply(*joined, a) : a;
      });
      result.push_back(joined.value_or(Element()));
    }
  }
  return result;
}

Row Combiner::JoinInTurn(Row first, const Rows& rows, int64_t start,
                         int step) const {
  for (int64_t i = 0; i < rows.count; ++i)
    first =
        (*this)(first, rows.at((start + step * i + rows.count) % rows.count));
  return first;
}

// As a binary counter carries.
Row Combiner::JoinAsTree(const Rows& rows) const {
  std::vector<Row> pending;
  for (int64_t n = 1; n <= rows.count; ++n) {
    pending.push_back(rows.at(n - 1));
    for (int64_t bits = n;
         pending.size() > 1 && (bits % 2 == 0 || n == rows.count); bits /= 2) {
      const Row last = std::move(pending.back());
      pending.pop_back();
      pending.back() = (*this)(pending.back(), last);
    }
  }
  return pending.at(0);
}

// Other orders may round a little further than those that were tried.
Row Combiner::Widened(Row row) const {
  for (size_t i = 0; i < row.size(); ++i) {
    for (Bounded* part : {&row[i].real, &row[i].imaginary}) {
      const Bounded a = *part;
      if (a.is_finite() && a.low != a.high)
        *part =
            Rounded(*parameters_.at(i).type,
                    {a.value, a.low - 2 * a.radius(), a.high + 2 * a.radius()});
    }
    if (!row[i].real.is_specified() || !row[i].imaginary.is_specified())
      row[i] = Element::Unspecified(Cause::kRounding).From(row[i]);
  }
  return row;
}

// Trying orders is no proof, but a combiner whose order shows would hardly give
// one result in all of these.
// The orders that were tried may have missed one that overflows or underflows.
Row Combiner::WithinRange(Row result, const Rows& rows) const {
  for (size_t i : complex_products_) {
    const Type& type = *parameters_[i].type;
    double most = 0, least = 0;
    for (int64_t n = 0; n < rows.count; ++n) {
      const Element factor = rows.at(n).at(i);
      const double exponent =
          std::log2(std::hypot(factor.real.value, factor.imaginary.value));
      if (std::isfinite(exponent)) (exponent > 0 ? most : least) += exponent;
    }
    if (rows.count > 2 && (most + 2 > std::log2(type.largest) ||
                           least - 2 < std::log2(type.smallest_normal)))
      result.at(i) =
          Element::Unspecified(std::max(result[i].cause, Cause::kRounding));
  }
  return result;
}

Row Combiner::Accumulate(const Row& first, const Rows& rows) const {
  if (rows.count <= 1) return JoinInTurn(first, rows, 0, 1);
  if (!plain_.empty()) return JoinPlainly(&first, rows);
  Row result = JoinInTurn(first, rows, 0, 1);
  Allow(result, JoinInTurn(first, rows, -1, -1), Cause::kOrder);
  for (int64_t start = 1; start < rows.count;
       start += (rows.count + kMostRotated - 1) / kMostRotated)
    Allow(result, JoinInTurn(first, rows, start, 1), Cause::kOrder);
  // A combiner that keeps its second row may show any of them.
  for (int64_t i = 0; rows.count > kMostRotated && i < rows.count; ++i) {
    const Row last = rows.at(i), once = (*this)(result, last);
    if (AreAlike(once, last)) Allow(result, once, Cause::kOrder);
  }
  return Widened(WithinRange(std::move(result), rows));
}

Row Combiner::Reduce(const Row& initial, const Rows& rows) const {
  bool is_identity = !plain_.empty();
  for (size_t i = 0; i < plain_.size(); ++i)
    is_identity &= IsIdentity(plain_[i].opcode, *plain_[i].type, initial.at(i));
  if (is_identity)
    return rows.count == 0 ? initial : JoinPlainly(nullptr, rows);

  // Even if it doesn't show here, it may in a part of the reduction.
  for (int64_t i = 0; i < rows.count; ++i) {
    const Row row = rows.at(i);
    if (AreAlike((*this)(initial, row), row)) continue;
    context_.Risk(Cause::kInitialValue);
    break;
  }
  if (rows.count == 0) {
    Row result = initial;
    Allow(result, (*this)(initial, initial), Cause::kInitialValue);
    return result;
  }
  Row result = plain_.empty() ? JoinAsTree(rows) : JoinPlainly(nullptr, rows);
  if (plain_.empty()) {
    const auto but_first = [&](int64_t i) { return rows.at(i + 1); };
    Allow(result, JoinInTurn(rows.at(0), {rows.count - 1, but_first}, 0, 1),
          Cause::kOrder);
    Allow(
        result,
        JoinInTurn(rows.at(rows.count - 1), {rows.count - 1, rows.at}, -1, -1),
        Cause::kOrder);
  }
  const Row once = (*this)(initial, result), twice = (*this)(once, initial);
  Allow(result, once, Cause::kInitialValue);
  Allow(result, twice, Cause::kInitialValue);
  if (!plain_.empty()) {
    // A sum or product that it moves by less than rounding, it still moves.
    for (size_t i = 0; i < plain_.size(); ++i) {
      if (IsOneOf(plain_[i].opcode, {"add", "multiply"}) &&
          !IsIdentity(plain_[i].opcode, *plain_[i].type, initial[i]))
        result[i] = Element::Unspecified(initial[i].is_specified()
                                             ? Cause::kInitialValue
                                             : initial[i].cause);
    }
    return result;
  }
  Allow(result, JoinInTurn(initial, rows, 0, 1), Cause::kInitialValue);
  return Widened(WithinRange(std::move(result), rows));
}

Row RowAt(const Op& op, int first, int count, const Index& index) {
  Row row;
  for (int i = first; i < first + count; ++i)
    row.push_back(op.operand(i)[index]);
  return row;
}

Value BuildRows(const Op& op, int count, const Index& sizes,
                absl::FunctionRef<Row(const Index&)> row_at) {
  std::vector<Shape> shapes;
  std::vector<std::vector<Element>> leaves;
  op.context.MakeRoom(CountOf(sizes) * count);
  for (int i = 0; i < count; ++i) {
    shapes.push_back(op.Result(op.type(i), sizes, i));
    leaves.push_back(op.context.Allocate(shapes.back().count()));
  }
  ForEachIndex(sizes, [&](const Index& index) {
    const Row row = row_at(index);
    for (int i = 0; i < count; ++i) leaves[i].push_back(row.at(i));
  });
  Value value;
  for (int i = 0; i < count; ++i)
    value.emplace_back(shapes[i], std::move(leaves[i]));
  return value;
}

}  // namespace hlofuzz::values
