// Exported tests of passes.

#include "properties/passes/export.h"

#include <algorithm>

#include "generators/passes/steps.h"
#include "properties/passes/stages.h"
#include "properties/passes/values.h"
#include "properties/programs/export.h"
#include "reference/effects.h"
#include "reference/values/numbers/cause.h"
#include "subject/pass_list.h"
#include "subject/passes.h"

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

#define HLOFUZZ_RECIPE_WITH(pass, options, made) \
  {pass "/" options, nullptr, #made},
constexpr Recipe kOtherRecipes[] = {
    HLOFUZZ_XLA_PASS_OPTIONS(HLOFUZZ_RECIPE_WITH)};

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

}  // namespace

absl::Status WritePassTest(TestBody& test) {
  if (test.actual().ends_with(Describe(values::Cause::kPromise)))
    return Invalid("XLA's evaluator doesn't show a broken promise");
  const bool checks_values =
      test.Broke(kWrongValue.id) || test.Broke(kChangesEffects.id);
  test.ParseModule();
  test.Include("xla/service/hlo_verifier.h");
  test.Say(
      "HloVerifier verifier(/*layout_sensitive=*/false, "
      "/*allow_mixed_precision=*/false);");
  test.Say("ASSERT_EQ(verifier.Run(module.get()).status(), absl::OkStatus());");
  test.Say("const auto original = module->Clone(\"\");");
  HLOFUZZ_ASSIGN_OR_RETURN(const auto stages, StagesOf(test.test_case()));
  for (const PassStage& stage : stages) {
    const Recipe* recipe =
        std::ranges::find(kRecipes, stage.pass, &Recipe::name);
    if (recipe == std::end(kRecipes))
      return Invalid(stage.pass, " is no pass of XLA's own");
    test.Include(recipe->header);
    if (!stage.options.empty())
      recipe =
          std::ranges::find(kOtherRecipes, stage.FullName(), &Recipe::name);
    test.Say(R"({
  const std::string before = module->ToString();
  const absl::StatusOr<bool> changed = $0.Run(module.get());
  ASSERT_EQ(changed.status(), absl::OkStatus());
  EXPECT_TRUE(*changed || module->ToString() == before);
  ASSERT_EQ(verifier.Run(module.get()).status(), absl::OkStatus());
})",
             recipe->expression);
    if (stage.pass == kLayoutPass ||
        FindPass(stage.pass)->place() == PassInfo::Place::kAfterLayouts)
      test.Say(
          "ASSERT_EQ(HloVerifier(/*layout_sensitive=*/true, "
          "true).Run(module.get()).status(), absl::OkStatus());");
  }
  test.Say(
      R"(EXPECT_TRUE(ShapeUtil::Compatible(module->entry_computation()->root_instruction()->shape(),
                                  original->entry_computation()->root_instruction()->shape()));)");
  if (checks_values) {
    HLOFUZZ_RETURN_IF_ERROR(WriteValueCheck(test));
    if (std::ranges::any_of(test.test_case().module.instructions,
                            reference::HasSideEffect))
      test.Say(R"(std::multiset<std::string> seen_before;
Observe(*original, arguments, seen_before);
EXPECT_EQ(seen, seen_before);)");
  }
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
