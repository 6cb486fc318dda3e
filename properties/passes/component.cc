// The properties of passes: one for each, and one for pipelines.

#include <deque>

#include "generators/passes/programs.h"
#include "generators/passes/steps.h"
#include "properties/passes/export.h"
#include "properties/passes/options.h"
#include "properties/passes/pipeline.h"
#include "properties/passes/triggers.h"
#include "properties/programs/arguments.h"
#include "properties/programs/shrinks.h"
#include "subject/pass_list.h"
#include "subject/passes.h"

namespace hlofuzz {

namespace {

// In an order in which each gets the input that it is promised.
std::vector<std::string> DrawPipeline(Sampler& sampler) {
  using enum PassInfo::Place;
  std::vector<const PassInfo*> all, anywhere, drawn;
  for (const PassInfo& pass : KnownPasses()) {
    all.push_back(&pass);
    if (pass.place() == kAnywhere) anywhere.push_back(&pass);
  }
  // Real pipelines run the simplifiers again and again.
  for (int count = sampler.Between(2, 4); count > 0; --count)
    drawn.push_back(sampler.Pick(sampler.Chance(35) ? all : anywhere));
  std::ranges::stable_sort(drawn, {}, [](const PassInfo* pass) {
    return std::pair(pass->place(),
                     pass->place() == kAnywhere ? nullptr : pass);
  });
  std::vector<std::string> names;
  for (const PassInfo* pass : drawn) {
    if (pass->place() == kAnywhere || names.empty() ||
        names.back() != pass->name)
      names.push_back(pass->name);
  }
  return names;
}

Case Draw(const Property& property, const Module* given, bool is_first,
          Sampler& sampler) {
  const std::vector<std::string> names =
      property.passes.empty()
          ? DrawPipeline(sampler)
          : std::vector(property.passes.begin(), property.passes.end());
  std::vector<const PassInfo*> passes;
  PassNeeds needs;
  for (const PassInfo& pass : KnownPasses()) {
    if (std::ranges::count(names, pass.name) == 0) continue;
    passes.push_back(&pass);
    std::ranges::copy(pass.Needs(), std::back_inserter(needs.features));
    needs.takes_fusions &= pass.TakesFusions();
  }
  Case test_case = {given != nullptr ? *given
                                     : GeneratePassInput(sampler, needs)};
  for (const std::string& name : names)
    test_case.steps.push_back({verb::kPass, {name}});
  AddArgumentSteps(test_case, given != nullptr, is_first, sampler);
  for (const PassInfo* pass : passes) {
    if (is_first || pass->options.empty() || !sampler.Chance(50)) continue;
    const std::string options = sampler.Pick(pass->options);
    // Only a generated program's layouts are sure to fit together, and only
    // until a pass ignores them.
    if (options != kLayoutSensitive || (given == nullptr && names.size() == 1))
      test_case.steps.push_back({verb::kOptions, {pass->name, options}});
  }
  return test_case;
}

// The simplifier has more rewrites than all the other passes together.
int WeightOfPass(absl::string_view pass) { return pass == "algsimp" ? 12 : 1; }

Property PropertyOfPasses(const char* name, const char* summary) {
  return {.name = name,
          .summary = summary,
          .check = CheckPipeline,
          .applies_to = Offers<Passes>,
          .draw = Draw,
          .write_test = WritePassTest};
}

Property PropertyOfPass(const std::string& pass, const char* summary) {
  // A property only points to its texts.
  static auto& texts = *new std::deque<std::string>;
  Property property =
      PropertyOfPasses(texts.emplace_back("pass-" + pass).c_str(), summary);
  property.passes = {&texts.emplace_back(pass), 1};
  property.weight = WeightOfPass(pass);
  return property;
}

std::vector<Property> PassProperties() {
  std::vector<Property> properties;
  for (const PassInfo& pass : KnownPasses()) {
    properties.push_back(PropertyOfPass(
        pass.name, "the pass keeps programs valid and their meaning"));
    if (pass.place() != PassInfo::Place::kAnywhere)
      properties.back().own_fuzzers_program = "expander_fuzzers_program";
  }

  Property& command = properties.emplace_back(PropertyOfPass(
      kCommandPass,
      "your --pass-command keeps programs valid and their meaning"));
  command.applies_to = Offers<CommandPass>;
  command.starts_programs = true;
  command.how_to_enable = kNeedsCommand;

  properties.push_back(PropertyOfPasses(
      kPipelineProperty,
      "several passes in a row keep programs valid and their meaning"));
  properties.back().weight = 3;
  return properties;
}

const Property* PropertyOfOnlyPass(const Case& test_case) {
  const std::vector<std::string> passes = test_case.AllSettings(verb::kPass);
  return passes.size() == 1 ? FindPassProperty(passes[0]) : nullptr;
}

bool IsUsersPass(const std::string& name) {
  const PassInfo* pass = FindPass(name);
  return pass == nullptr || pass->is_users();
}

std::string UsersPassIn(const Case& test_case) {
  for (const std::string& name : test_case.AllSettings(verb::kPass)) {
    if (IsUsersPass(name)) return name;
  }
  return "";
}

std::vector<std::string> WarnOfIdlePasses(const Counters& counters) {
  // Most of XLA's passes leave most programs alone.
  constexpr int64_t kEnoughPrograms = 100;
  std::vector<std::string> warnings;
  for (const auto& [key, programs] : counters) {
    if (key[0] != kPassTable || key[2] != "programs") continue;
    const std::string& pass = key[1];
    const auto count = [&](const char* column) {
      return CountOf(counters, {kPassTable, pass, column});
    };
    if (count("changed") == 0 &&
        (programs >= kEnoughPrograms || IsUsersPass(pass))) {
      warnings.push_back(pass +
                         " changed no program, so little of it was tested");
    } else if (count("changed") > count("failed") && count("compared") == 0) {
      warnings.push_back("no values were compared for " + pass);
    }
  }
  return warnings;
}

}  // namespace

namespace components {

Component passes() {
#define HLOFUZZ_SOURCE(name, focus, header, made) ("xla/" header ".cc"),
  return {
      .name = "passes",
      .properties = PassProperties(),
      .triggers = {{"repeated-fusion-operand", WithDistinctFusionOperands},
                   {"effect-at-fusion", WithoutEffectsAtFusions},
                   {.name = "loop-test", .remove_named = WithLoopTestsMirrored},
                   {.name = "dynamic-size",
                    .remove_named = WithStaticSizes,
                    .check_names = CheckPattern},
                   {.name = "operation",
                    .remove_named = WithOperationsHidden,
                    .check_names = CheckPattern}},
      .shrinks = ProgramShrinks(),
      .xla_files = {"xla/hlo/analysis/while_loop_analysis.cc",
                    HLOFUZZ_XLA_PASSES(HLOFUZZ_SOURCE)},
      .cost = 16,
      // Their sources take minutes to instrument.
      .fuzzers_program = "pass_fuzzers_program",
      .runs_programs = true,
      .tables = {{kPassTable, {"programs", "changed", "compared", "failed"}}},
      .warnings_of = WarnOfIdlePasses,
      .options = PassOptions(),
      .configure = ApplyPassOptions,
      .narrow = NarrowToPass,
      .simplest_property = PropertyOfOnlyPass,
      .users_code = UsersPassIn};
}

}  // namespace components

}  // namespace hlofuzz
