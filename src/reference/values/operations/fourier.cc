// The discrete Fourier transform, as the plain sum that defines it.

#include <complex>
#include <numbers>

#include "reference/values/numbers/functions.h"
#include "reference/values/op.h"

namespace hlofuzz::values {

namespace {

// Wider than any element, so that the sum's own rounding is too small to count.
using Line = std::vector<Number>;

// Along one dimension, without any scaling.
Line Transformed(const Line& numbers, const Index& sizes, int dimension,
                 int sign) {
  const int64_t length = sizes[dimension],
                stride = CountOf({sizes.begin() + dimension + 1, sizes.end()});
  Line roots(length), result(numbers.size());
  for (int64_t k = 0; k < length; ++k)
    roots[k] =
        std::polar<Real>(1, sign * 2 * std::numbers::pi_v<Real> * k / length);
  for (int64_t position = 0; position < std::ssize(numbers); ++position) {
    const int64_t k = position / stride % length;
    for (int64_t n = 0; n < length; ++n)
      result[position] +=
          numbers[position + (n - k) * stride] * roots[n * k % length];
  }
  return result;
}

// Every result has a part of every element of its batch, so one error bounds
// them all: that of a fast transform, on the sum of the elements' sizes.
struct Batch {
  void Add(const Element& a) {
    size += std::hypot(a.real.value, a.imaginary.value);
    radius += a.real.radius() + a.imaginary.radius();
    cause = std::max(cause, a.cause);
  }

  double size = 0;
  double radius = 0;
  Cause cause = Cause::kNone;
};

Value Fft(const Op& op) {
  const Tensor& operand = op.operand(0);
  const Index lengths = op.Numbers("fft_length");
  const absl::string_view kind = op.Text("fft_type");
  const bool is_mirrored = kind == "IRFFT",
             is_inverse = is_mirrored || kind == "IFFT";
  const int first = operand.shape().rank() - static_cast<int>(lengths.size());
  Require(first >= 0 && !lengths.empty(), "its lengths don't fit");
  if (operand.shape().dynamic != 0) throw Uninterpreted();
  Shape whole = operand.shape();
  if (is_mirrored) whole.sizes.back() = lengths.back();
  // XLA's verifier lets other lengths pass.
  if (!std::ranges::equal(lengths, absl::MakeSpan(whole.sizes).subspan(first)))
    throw Uninterpreted();
  Index sizes = whole.sizes;
  if (kind == "RFFT" && sizes.back() > 0) sizes.back() = sizes.back() / 2 + 1;
  const Shape shape = op.Result(op.type(), sizes);
  if (whole.count() == 0) return {Tensor(shape, Element())};

  op.context.MakeRoom(whole.count());
  const int64_t count =
      CountOf({whole.sizes.begin() + first, whole.sizes.end()});
  Line numbers;
  std::vector<Batch> batches(whole.count() / count);
  ForEachIndex(whole.sizes, [&](Index index) {
    // The half that isn't stored is the conjugate of the one that is.
    const bool is_conjugate =
        is_mirrored && index.back() > whole.sizes.back() / 2;
    for (int d = first; is_conjugate && d < whole.rank(); ++d)
      index[d] = (whole.sizes[d] - index[d]) % whole.sizes[d];
    const Element& a = operand[index];
    batches[numbers.size() / count].Add(a);
    numbers.emplace_back(a.real.value,
                         is_conjugate ? -a.imaginary.value : a.imaginary.value);
  });
  for (int d = first; d < whole.rank(); ++d) {
    op.context.Spend(static_cast<double>(whole.count()) *
                     static_cast<double>(whole.sizes[d]));
    numbers = Transformed(numbers, whole.sizes, d, is_inverse ? 1 : -1);
  }

  const Type& type = op.type();
  const double scale = is_inverse ? 1 / static_cast<double>(count) : 1,
               units = kFunctionError + 4 * std::log2(count);
  return {op.Build(shape, [&](const Index& index) {
    const int64_t position = whole.PositionOf(index);
    const Batch& batch = batches[position / count];
    if (batch.cause != Cause::kNone ||
        !(2 * (batch.size + batch.radius) < type.largest))
      return Element::Unspecified(std::max(batch.cause, Cause::kRounding));
    const double error =
        scale * (batch.radius + units * type.epsilon * batch.size) +
        static_cast<double>(count) * type.smallest_normal;
    const auto part = [&](Real exact) {
      const double x = static_cast<double>(exact) * scale;
      return Rounded(type, {x, x - error, x + error});
    };
    return Element::OfComplex(
        part(numbers[position].real()),
        is_mirrored ? Bounded() : part(numbers[position].imag()));
  })};
}

}  // namespace

Handlers FourierHandlers() { return {{"fft", Fft}}; }

}  // namespace hlofuzz::values
