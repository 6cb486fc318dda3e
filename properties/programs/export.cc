#include "properties/programs/export.h"

#include "absl/strings/str_join.h"
#include "generators/programs/numbers.h"
#include "hlo/graph.h"
#include "properties/programs/comparison.h"
#include "reference/values/literal.h"

namespace hlofuzz {

namespace {

constexpr TestHelper kObserveHelper = {R"(
// Runs effects too: a custom call returns its operand, and an outfeed nothing.
class Observer : public HloEvaluator {
 public:
  explicit Observer(std::multiset<std::string>& seen) : seen_(seen) {
    set_custom_call_handler([this](const HloInstruction* call, auto) -> absl::StatusOr<Literal> {
      return See(call->raw_backend_config_string(), call).Clone();
    });
  }
  std::unique_ptr<HloEvaluator> CreateEmbedded(int64_t) override {
    return std::make_unique<Observer>(seen_);
  }
  absl::Status HandleOutfeed(const HloInstruction* outfeed) override {
    See(outfeed->outfeed_config(), outfeed);
    return HandleAfterAll(outfeed);
  }

 private:
  const Literal& See(const std::string& tag, const HloInstruction* effect) {
    const Literal& operand = GetEvaluatedLiteralFor(effect->operand(0));
    seen_.insert("effect " + tag + ": " + operand.ToString());
    return operand;
  }
  std::multiset<std::string>& seen_;
};

// Gives the result, and adds the effects to `seen`.
Literal Observe(const HloModule& module, const std::vector<std::string>& arguments,
                std::multiset<std::string>& seen) {
  std::vector<Literal> literals;
  for (const std::string& argument : arguments) {
    const auto holder = ParseAndReturnUnverifiedModule("e { c = " + argument + " }").value();
    literals.push_back(holder->entry_computation()->root_instruction()->literal().Clone());
  }
  return Observer(seen)
      .Evaluate(*module.entry_computation(), absl::MakeConstSpan(literals))
      .value();
}

// `wanted` is a number, a range such as "0.4 to 0.6", or "?" for any.
bool IsAsWanted(double x, const std::string& wanted) {
  const double low = std::strtod(wanted.c_str(), nullptr);
  if (const size_t to = wanted.find(" to "); to != std::string::npos) {
    return low <= x && x <= std::strtod(wanted.c_str() + to + 4, nullptr);
  }
  if (std::isnan(low)) return std::isnan(x);
  return wanted == "?" || (x == low && std::signbit(x) == std::signbit(low));
}

// For the elements of all its arrays in order. A complex number has two.
[[maybe_unused]] void ExpectElements(const Literal& result, const std::vector<std::string>& wanted) {
  size_t next = 0;
  for (const auto& leaf : ShapeUtil::GetLeafShapes(result.shape())) {
    if (!leaf.shape.IsArray()) continue;
    const LiteralSlice array(result, leaf.index);
    array.EachCellAsString([&](absl::Span<const int64_t> index, const std::string& text) {
      const std::string& first = wanted.at(next++);
      bool is_right = first == "?" || first == text;
      if (ShapeUtil::ElementIsFloating(leaf.shape)) {
        is_right = IsAsWanted(*array.GetAsDouble(index), first);
      } else if (ShapeUtil::ElementIsComplex(leaf.shape)) {
        const complex128 z = *array.GetAsComplex128(index);
        is_right = IsAsWanted(z.imag(), wanted.at(next++)) && IsAsWanted(z.real(), first);
      }
      EXPECT_TRUE(is_right) << "wanted " << first << " for the " << text << " in "
                            << array.ToString();
    });
  }
  EXPECT_EQ(next, wanted.size());
}
)"};

// A case holds none if its graph alone shows the failure.
absl::StatusOr<std::vector<Array>> ArraysGivenTo(const Case& test_case,
                                                 InstructionId id) {
  if (const std::vector<Array>* held = test_case.ArgumentOf(id)) return *held;
  const auto shapes = ArraysOf(test_case.module[id].shape);
  if (!shapes)
    return Invalid(test_case.module[id].name, " cannot be evaluated");
  std::vector<Array> zeros;
  for (const ArrayShape& shape : *shapes) zeros.push_back(Filled(shape, 0));
  return zeros;
}

// A tuple's literal has the parentheses and commas of its shape.
absl::StatusOr<std::string> ConstantFor(const Instruction& parameter,
                                        absl::Span<const Array> arrays) {
  std::string literal;
  int depth = 0;
  for (const char c : parameter.shape) {
    if (c == '[' && depth == 0) {
      if (arrays.empty()) return Invalid(parameter.name, " holds a token");
      literal += WriteLiteral(arrays.front());
      arrays.remove_prefix(1);
    }
    depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (depth == 0 && (c == '(' || c == ')' || c == ',')) literal += c;
  }
  return StringLiteral(
      absl::StrCat(parameter.shape, " constant(", literal, ")"));
}

std::string WriteBounds(const values::Bounded& part) {
  const auto write = [](double x) {
    return WriteNumber(*FindNumberType("f64"), x);
  };
  if (!part.is_specified()) return "?";
  return part.is_exact() || part.is_nan()
             ? write(part.low)
             : absl::StrCat(write(part.low), " to ", write(part.high));
}

std::vector<std::string> WantedElements(const values::Interpretation& run) {
  std::vector<std::string> wanted;
  for (const values::Tensor& array : run.results) {
    for (int64_t i = 0; i < array.shape().count(); ++i) {
      const values::Element& element = array.at(i);
      wanted.push_back(StringLiteral(array.type().is_integer()
                                         ? WriteElement(array.type(), element)
                                         : WriteBounds(element.real)));
      if (array.type().is_complex())
        wanted.push_back(StringLiteral(WriteBounds(element.imaginary)));
    }
  }
  return wanted;
}

}  // namespace

absl::Status WriteValueCheck(TestBody& test) {
  const Module& module = test.test_case().module;
  std::vector<Array> arguments;
  std::vector<std::string> constants;
  for (InstructionId id : ParametersOf(module, module.entry)) {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto arrays,
                             ArraysGivenTo(test.test_case(), id));
    HLOFUZZ_ASSIGN_OR_RETURN(constants.emplace_back(),
                             ConstantFor(module[id], arrays));
    arguments.insert(arguments.end(), arrays.begin(), arrays.end());
  }
  const auto expected = values::Interpret(module, arguments, kBudgetOfRun);
  test.Include("xla/hlo/evaluator/hlo_evaluator.h");
  test.Use(kObserveHelper);
  test.Say("const std::vector<std::string> arguments = {$0};",
           absl::StrJoin(constants, ", "));
  test.Say("std::multiset<std::string> seen;");
  // A crash may still show.
  if (!expected.ok()) {
    test.Say("Observe(*module, arguments, seen);");
    return absl::OkStatus();
  }
  test.Say("ExpectElements(Observe(*module, arguments, seen), {$0});",
           absl::StrJoin(WantedElements(*expected), ", "));
  return absl::OkStatus();
}

}  // namespace hlofuzz
