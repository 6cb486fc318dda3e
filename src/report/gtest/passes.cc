// Exported tests of passes.

#include <algorithm>

#include "absl/strings/str_join.h"
#include "generators/programs/numbers.h"
#include "hlo/graph.h"
#include "properties/checks/values.h"
#include "report/gtest/test_body.h"
#include "subject/pass_list.h"

namespace hlofuzz {
namespace {

struct Recipe {
  const char* name;
  const char* header;
  const char* expression;
};
#define HLOFUZZ_RECIPE(name, focus, header, made) \
  {name, "xla/" header ".h", #made},
constexpr Recipe kRecipes[] = {HLOFUZZ_XLA_PASSES(HLOFUZZ_RECIPE)};

constexpr TestHelper kObserveHelper = {R"(
// Runs effects too: a custom call returns its operand, and an outfeed nothing.
class Observer : public HloEvaluator {
 public:
  explicit Observer(std::multiset<std::string>& seen) : seen_(seen) {}
  std::unique_ptr<HloEvaluator> CreateEmbedded(int64_t) override {
    return std::make_unique<Observer>(seen_);
  }
  absl::Status HandleCustomCall(const HloInstruction* call) override {
    evaluated_[call] = See(call->raw_backend_config_string(), call).Clone();
    return absl::OkStatus();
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

std::multiset<std::string> Observe(const HloModule& module,
                                   const std::vector<std::string>& arguments) {
  std::vector<Literal> literals;
  for (const std::string& argument : arguments) {
    const auto holder = ParseAndReturnUnverifiedModule("e { c = " + argument + " }").value();
    literals.push_back(holder->entry_computation()->root_instruction()->literal().Clone());
  }
  std::multiset<std::string> seen;
  seen.insert(Observer(seen)
                  .Evaluate(*module.entry_computation(), absl::MakeConstSpan(literals))
                  .value()
                  .ToString());
  return seen;
}
)"};

constexpr TestHelper kOrderHelper = {R"(
// The configurations of the effects in an instruction, at any depth.
std::set<std::string> EffectsOf(const HloInstruction* instruction) {
  std::set<std::string> tags;
  if (instruction->HasSideEffectNoRecurse()) {
    tags.insert(instruction->opcode() == HloOpcode::kOutfeed
                    ? instruction->outfeed_config()
                    : instruction->raw_backend_config_string());
  }
  for (const HloComputation* callee : instruction->called_computations()) {
    for (const HloInstruction* member : callee->instructions()) tags.merge(EffectsOf(member));
  }
  return tags;
}

// The pairs of effects that a path orders.
std::set<std::pair<std::string, std::string>> OrderOfEffects(const HloModule& module) {
  std::set<std::pair<std::string, std::string>> order;
  for (const HloComputation* computation : module.computations()) {
    for (const HloInstruction* from : computation->instructions()) {
      for (const HloInstruction* to : computation->instructions()) {
        if (from == to || !HasPath(from, to)) continue;
        for (const std::string& first : EffectsOf(from)) {
          for (const std::string& later : EffectsOf(to)) order.emplace(first, later);
        }
      }
    }
  }
  return order;
}
)"};

// An expression for the arguments, each as the text of a constant.
absl::StatusOr<std::string> ArgumentsOf(const Case& test_case) {
  const Module& module = test_case.module;
  std::vector<std::string> constants;
  for (InstructionId id : ParametersOf(module, module.entry)) {
    const auto shapes = ArraysOf(module[id].shape);
    if (!shapes) return Invalid(module[id].name, " cannot be evaluated");
    // A case holds none if its graph alone shows the failure.
    std::vector<Array> zeros;
    for (const ArrayShape& each : *shapes) zeros.push_back(Filled(each, 0));
    const std::vector<Array>* arrays = test_case.ArgumentOf(id);
    if (arrays == nullptr) arrays = &zeros;
    // A tuple's literal has the parentheses and commas of its shape.
    const std::string& shape = module[id].shape;
    std::string literal;
    auto next = arrays->begin();
    int depth = 0;
    for (const char c : shape) {
      if (c == '[' && depth == 0) {
        if (next == arrays->end())
          return Invalid(module[id].name, " holds a token");
        literal += WriteLiteral(*next++);
      }
      depth += (c == '[' || c == '{') - (c == ']' || c == '}');
      if (depth == 0 && (c == '(' || c == ')' || c == ',')) literal += c;
    }
    constants.push_back(
        StringLiteral(absl::StrCat(shape, " constant(", literal, ")")));
  }
  return absl::StrCat("{", absl::StrJoin(constants, ", "), "}");
}

}  // namespace

absl::Status WritePassTest(TestBody& test) {
  const bool checks_values =
      test.Broke(kWrongValue.id) || test.Broke(kChangesEffects.id);
  test.ParseModule();
  test.Include("xla/service/hlo_verifier.h");
  test.Say(
      "HloVerifier verifier(/*layout_sensitive=*/false, "
      "/*allow_mixed_precision=*/false);");
  test.Say("ASSERT_EQ(verifier.Run(module.get()).status(), absl::OkStatus());");
  if (checks_values) {
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string arguments,
                             ArgumentsOf(test.test_case()));
    test.Include("xla/hlo/evaluator/hlo_evaluator.h");
    test.Use(kObserveHelper);
    test.Say("const std::vector<std::string> arguments = $0;", arguments);
  }
  test.Say("const auto original = module->Clone(\"\");");
  for (const std::string& pass : test.test_case().AllSettings(Verb::kPass)) {
    const Recipe* recipe = std::ranges::find(kRecipes, pass, &Recipe::name);
    if (recipe == std::end(kRecipes))
      return Invalid(pass, " is no pass of XLA's own");
    test.Include(recipe->header);
    test.Say(R"({
  const std::string before = module->ToString();
  const absl::StatusOr<bool> changed = $0.Run(module.get());
  ASSERT_EQ(changed.status(), absl::OkStatus());
  EXPECT_TRUE(*changed || module->ToString() == before);
  ASSERT_EQ(verifier.Run(module.get()).status(), absl::OkStatus());
})",
             recipe->expression);
  }
  test.Say(
      R"(EXPECT_TRUE(ShapeUtil::Compatible(module->entry_computation()->root_instruction()->shape(),
                                  original->entry_computation()->root_instruction()->shape()));)");
  if (checks_values)
    test.Say(
        "EXPECT_EQ(Observe(*module, arguments), Observe(*original, "
        "arguments));");
  if (test.Broke(kReordersEffects.id)) {
    test.Use(kHasPathHelper);
    test.Use(kOrderHelper);
    test.Say(R"(for (const auto& pair : OrderOfEffects(*original)) {
  EXPECT_EQ(OrderOfEffects(*module).count(pair), 1) << pair.first << " before " << pair.second;
})");
  }
  return absl::OkStatus();
}

}  // namespace hlofuzz
