// Operations on triangular matrices, by substitution.

#include "reference/values/numbers/functions.h"
#include "reference/values/numbers/scalars.h"
#include "reference/values/op.h"

namespace hlofuzz::values {

namespace {

// Arithmetic on the matrices in an array's last two dimensions.
class Matrices {
 public:
  Matrices(const Op& op, const Shape& shape, int64_t size)
      : subtract(FindBinary("subtract", *shape.type)),
        multiply(FindBinary("multiply", *shape.type)),
        divide(FindBinary("divide", *shape.type)),
        batches(shape.sizes.begin(), shape.sizes.end() - 2),
        type_(*shape.type),
        units_(static_cast<double>(size)) {
    if (type_.is_integer() || shape.dynamic != 0) throw Uninterpreted();
    op.context.Spend(static_cast<double>(shape.count()) * units_);
  }

  static Index At(Index batch, int64_t row, int64_t column) {
    batch.insert(batch.end(), {row, column});
    return batch;
  }
  Element Conjugate(const Element& a) const {
    return type_.is_complex()
               ? Element::OfComplex(a.real, Negate(a.imaginary)).From(a)
               : a;
  }
  // Another algorithm gives the exact answer for entries that are each a few
  // roundings away, even where this one happens not to round.
  Element Perturbed(const Element& a) const {
    const double error =
        units_ * type_.epsilon * std::hypot(a.real.value, a.imaginary.value);
    if (!a.is_specified() || !std::isfinite(error))
      return Element::Unspecified(Cause::kRounding).From(a);
    const auto part = [&](const Bounded& x) {
      return Rounded(type_, {x.value, x.low - error, x.high + error});
    };
    return Element::OfComplex(
        part(a.real), type_.is_complex() ? part(a.imaginary) : Bounded());
  }

  const BinaryFunction subtract, multiply, divide;
  const Index batches;

 private:
  const Type& type_;
  double units_;
};

// The other triangle is unspecified, and so is all of a matrix that isn't
// surely positive definite.
Value Cholesky(const Op& op) {
  const Tensor& a = op.operand(0);
  const Shape shape = op.Result(a.type(), a.sizes());
  Require(
      shape.rank() >= 2 && shape.sizes.back() == shape.sizes[shape.rank() - 2],
      "it needs square matrices");
  const int64_t size = shape.sizes.back();
  const Matrices math(op, shape, size);
  const bool is_lower = op.IsSet("lower");
  std::vector<Element> result = op.context.Allocate(shape.count());
  result.assign(shape.count(), Element::Unspecified(Cause::kOtherTriangle));
  ForEachIndex(math.batches, [&](const Index& batch) {
    const auto at = [&](int64_t i, int64_t j) {
      return is_lower ? Matrices::At(batch, i, j) : Matrices::At(batch, j, i);
    };
    const auto factor = [&](int64_t i, int64_t j) -> Element& {
      return result[shape.PositionOf(at(i, j))];
    };
    Cause doubt = Cause::kNone;
    ForEachIndex({size, size}, [&](const Index& index) {
      const int64_t i = index[0], j = index[1];
      if (j > i || doubt != Cause::kNone) return;
      Element rest = math.Perturbed(a[at(i, j)]);
      for (int64_t k = 0; k < j; ++k)
        rest = math.subtract(
            rest, math.multiply(factor(i, k), math.Conjugate(factor(j, k))));
      if (i == j && !(rest.real.low > 0 && rest.imaginary.MayBe(0)))
        doubt = std::max(rest.cause, rest.real.high > 0 ? Cause::kRounding
                                                        : Cause::kNotDefinite);
      factor(i, j) =
          i == j
              ? Element::OfReal(FindRealFunction("sqrt")(a.type(), rest.real))
              : math.divide(rest, factor(j, j));
    });
    if (doubt != Cause::kNone)
      ForEachIndex({size, size}, [&](const Index& index) {
        factor(index[0], index[1]) = Element::Unspecified(doubt);
      });
  });
  return {Tensor(shape, std::move(result))};
}

// x a = b is solved as its transpose.
Value TriangularSolve(const Op& op) {
  const Tensor &a = op.operand(0), &b = op.operand(1);
  const Shape shape = op.Result(op.TypeOf(0, 2), b.sizes());
  Require(shape.rank() >= 2, "it needs matrices");
  const bool is_left = op.IsSet("left_side"),
             is_adjoint = op.Text("transpose_a") == "ADJOINT",
             has_unit_diagonal = op.IsSet("unit_diagonal");
  const bool is_flipped = (is_adjoint ||
                           op.Text("transpose_a") == "TRANSPOSE") == is_left,
             goes_down = op.IsSet("lower") != is_flipped;
  const int64_t size = shape.sizes[shape.rank() - 1 - is_left],
                systems = shape.sizes[shape.rank() - 2 + is_left];
  const Matrices math(op, shape, size);
  std::vector<Element> result = op.context.Allocate(shape.count());
  for (int64_t position = 0; position < shape.count(); ++position)
    result.push_back(math.Perturbed(b.at(position)));
  size_t first = 0;
  ForEachIndex(math.batches, [&](const Index& batch) {
    const auto coefficient = [&](int64_t i, int64_t j) {
      const Element& entry =
          a[is_flipped ? Matrices::At(batch, j, i) : Matrices::At(batch, i, j)];
      return math.Perturbed(is_adjoint ? math.Conjugate(entry) : entry);
    };
    ForEachIndex({systems, size}, [&](const Index& index) {
      const auto x = [&](int64_t i) -> Element& {
        return result[shape.PositionOf(is_left
                                           ? Matrices::At(batch, i, index[0])
                                           : Matrices::At(batch, index[0], i))];
      };
      const auto nth = [&](int64_t n) { return goes_down ? n : size - 1 - n; };
      const int64_t i = nth(index[1]);
      for (int64_t n = 0; n < index[1]; ++n)
        x(i) = math.subtract(x(i),
                             math.multiply(coefficient(i, nth(n)), x(nth(n))));
      if (!has_unit_diagonal) x(i) = math.divide(x(i), coefficient(i, i));
    });
    // A solver may multiply by the inverse, and then one zero on the diagonal
    // or one infinity spoils all.
    const auto matrix = absl::MakeSpan(result).subspan(
        first, static_cast<size_t>(size * systems));
    first += matrix.size();
    const auto spoilt = std::ranges::find_if(matrix, [](const Element& x) {
      return !x.real.is_finite() || !x.imaginary.is_finite();
    });
    if (spoilt != matrix.end())
      std::ranges::fill(matrix, Element::Unspecified(
                                    std::max(spoilt->cause, Cause::kRounding)));
  });
  return {Tensor(shape, std::move(result))};
}

}  // namespace

Handlers TriangularHandlers() {
  return {{"cholesky", Cholesky}, {"triangular-solve", TriangularSolve}};
}

}  // namespace hlofuzz::values
