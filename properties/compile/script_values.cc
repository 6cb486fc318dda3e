#include "properties/compile/script_values.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "properties/compile/check.h"
#include "properties/compile/options.h"
#include "reference/values/literal.h"
#include "subject/jaxlib.h"

namespace hlofuzz {

namespace {

std::string PythonFloat(double number) {
  const std::string text = WriteNumber(*FindNumberType("f64"), number);
  return std::isnan(number)   ? std::signbit(number) ? "-np.nan" : "np.nan"
         : std::isinf(number) ? number < 0 ? "-np.inf" : "np.inf"
                              : text;
}

std::string PythonNumber(const NumberType& type, Number number) {
  if (type.kind == NumberType::kPred)
    return number.real() != 0 ? "True" : "False";
  if (type.is_integer()) return WriteNumber(type, number);
  const std::string real = PythonFloat(static_cast<double>(number.real()));
  return type.kind == NumberType::kFloat
             ? real
             : absl::StrCat("complex(", real, ", ",
                            PythonFloat(static_cast<double>(number.imag())),
                            ")");
}

// np.resize repeats the list until the array is full.
std::string PythonArray(const Array& array) {
  const std::vector<Number>& all = array.elements;
  size_t period = 1;
  const auto repeats = [&] {
    return std::equal(all.begin() + static_cast<ptrdiff_t>(period), all.end(),
                      all.begin(),
                      [](Number a, Number b) { return IsSame(a, b); });
  };
  while (period < all.size() && !repeats())
    period = period < kPeriodOfArguments ? period + 1 : all.size();
  std::vector<std::string> numbers;
  for (size_t i = 0; i < std::min(period, all.size()); ++i)
    numbers.push_back(PythonNumber(*array.shape.type, all[i]));
  return absl::StrCat("np.resize(np.array([", absl::StrJoin(numbers, ", "),
                      "], \"", NumpyNameOf(array.shape.type->name), "\"), ",
                      PythonTuple(array.shape.dimensions), ")");
}

// A test of `part`, by the reference's bounds.
std::string IsWithin(const std::string& part, const values::Bounded& bounds) {
  if (bounds.is_nan()) return absl::StrCat("np.isnan(", part, ")");
  if (bounds.is_exact() && bounds.low == 0)
    return absl::StrCat("str(", part, ") == \"",
                        std::signbit(bounds.low) ? "-" : "", "0.0\"");
  if (bounds.is_exact())
    return absl::StrCat(part, " == ", PythonFloat(bounds.low));
  // Python's comparisons don't tell the zeros apart.
  const bool has_one_sign =
      (bounds.low == 0 || bounds.high == 0) &&
      std::signbit(bounds.low) == std::signbit(bounds.high);
  return absl::StrCat(
      PythonFloat(bounds.low), " <= ", part, " <= ", PythonFloat(bounds.high),
      !has_one_sign              ? ""
      : std::signbit(bounds.low) ? " and np.signbit(" + part + ")"
                                 : " and not np.signbit(" + part + ")");
}

}  // namespace

std::string PythonTuple(const Dimensions& numbers) {
  return absl::StrCat("(", absl::StrJoin(numbers, ", "),
                      numbers.size() == 1 ? ",)" : ")");
}

void WriteFlags(JaxScript& script,
                const std::map<std::string, std::string>& given) {
  std::vector<std::string> flags;
  for (const auto& [name, value] : given) {
    int number = 0;
    flags.push_back(absl::StrCat("(", AsPythonString(name), ", ",
                                 value == "true"    ? "True"
                                 : value == "false" ? "False"
                                 : absl::SimpleAtoi(value, &number)
                                     ? absl::StrCat(number)
                                     : AsPythonString(value),
                                 ")"));
  }
  if (!flags.empty())
    script.Add("options.env_option_overrides = [" + absl::StrJoin(flags, ", ") +
               "]");
}

void WriteArrays(JaxScript& script, const std::vector<Array>& arguments) {
  script.Import("import numpy as np");
  script.Add("arrays = [");
  for (const Array& array : arguments)
    script.Add("    " + PythonArray(array) + ",");
  script.Add("]");
}

absl::Status WriteValueTest(JaxScript& script,
                            const values::Interpretation& expected,
                            const std::string& copies) {
  const auto [set, result, position] = script.failure.element;
  if (result >= std::ssize(expected.results) ||
      position >= expected.results[result].shape().count())
    return Invalid("its results have the wrong shapes");
  const values::Tensor& array = expected.results[result];
  const NumberType& type = *array.type().number;
  const values::Element& element = array.at(position);
  const std::string right = PythonNumber(type, NumberOf(array.type(), element));
  script.Import("import sys");
  script.Add(absl::StrCat("got = [x.item() for x in ", copies, "]\n",
                          "print(\"element ", position, " of result ", result,
                          "\")\n", "print(\"got:  \", *got)\n",
                          "print(\"right:\", ", right, ")"));
  script.Add(absl::StrCat("sys.exit(0 if ",
                          script.failure.rule == kReplicasDiffer.id
                              ? "len(set(got)) == 1 and "
                              : "",
                          "all(",
                          type.kind == NumberType::kComplex
                              ? IsWithin("x.real", element.real) + " and " +
                                    IsWithin("x.imag", element.imaginary)
                          : type.is_inexact() ? IsWithin("x", element.real)
                                              : "x == " + right,
                          " for x in got) else 1)"));
  return absl::OkStatus();
}

}  // namespace hlofuzz
