// Maps, transcendental functions and Fourier transforms.

#include <numeric>

#include "generators/programs/scope.h"

namespace hlofuzz {

Result AddMap(Scope& scope, const Value& x) {
  const Value y = scope.ObtainBeside(x);
  Scope body(scope, Scope::Role::kPure);
  const Value a = body.Parameter({x.type}), b = body.Parameter({x.type});
  const Value joined = Combine(body, a, b);
  const Value result = scope.sampler().Chance(50)
                           ? Combine(body, joined, body.Obtain(joined))
                           : joined;
  body.Finish(result.id);
  Dimensions all(x.rank());
  std::iota(all.begin(), all.end(), 0);
  return scope.Emit("map", {result.type, x.dimensions}, {x, y},
                    {{"dimensions", ListOf(all)}}, {{"to_apply", body.id()}});
}

Result AddFunction(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (!x.type->is_inexact()) return std::nullopt;
  if (sampler.Chance(15))
    return scope.Emit(sampler.Pick(std::array{"atan2", "power"}), x,
                      {x, scope.ObtainBeside(x)});
  // Complex numbers have all but the last four.
  static constexpr std::array kFunctions = {"cosine",
                                            "exponential",
                                            "exponential-minus-one",
                                            "log",
                                            "log-plus-one",
                                            "logistic",
                                            "rsqrt",
                                            "sine",
                                            "sqrt",
                                            "tan",
                                            "tanh",
                                            "cbrt",
                                            "erf",
                                            "round-nearest-afz",
                                            "round-nearest-even"};
  return scope.Emit(
      kFunctions[sampler.Draw(kFunctions.size() -
                              (x.type->kind == NumberType::kComplex ? 4 : 0))],
      x, {x});
}

Result AddFourier(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0 || x.size() == 0) return std::nullopt;
  const NumberType *real = FindNumberType("f32"),
                   *complex = FindNumberType("c64");
  const std::string kind =
      sampler.Pick(std::array{"FFT", "IFFT", "RFFT", "IRFFT"});
  const Dimensions lengths(
      x.dimensions.end() - sampler.Between(1, std::min(x.rank(), 3)),
      x.dimensions.end());
  if (!scope.Affords(4 * x.size() * std::ranges::max(lengths)))
    return std::nullopt;
  const auto transform = [&](const std::string& type, const Value& operand,
                             const ArrayShape& shape) {
    return scope.Emit("fft", shape, {operand},
                      {{"fft_type", type}, {"fft_length", ListOf(lengths)}});
  };
  if (kind.find('R') == std::string::npos)
    return transform(kind, Convert(scope, x, complex), {complex, x.dimensions});
  ArrayShape half = {complex, x.dimensions};
  half.dimensions.back() = half.dimensions.back() / 2 + 1;
  // Only the transform of real numbers has an inverse that is real.
  const Value forward = transform("RFFT", Convert(scope, x, real), half);
  return kind == "RFFT" ? forward
                        : transform(kind, forward, {real, x.dimensions});
}

}  // namespace hlofuzz
