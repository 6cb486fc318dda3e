#include "properties/passes.h"

#include "generators/programs/programs.h"
#include "subject/passes.h"

namespace hlofuzz {
namespace {

constexpr int kSetsOfArguments = 3;
// A user's module is taken as it is only once.
constexpr int kSetsAtFirst = 64;

Case Draw(const Property& property, const Module* given, bool is_first,
          Dice& dice) {
  std::vector<std::string> passes(property.passes.begin(),
                                  property.passes.end());
  for (int count = passes.empty() ? dice.Between(2, 4) : 0; count > 0;
       --count) {
    passes.push_back(dice.Pick(KnownPasses()).name);
  }
  std::vector<std::string> focus;
  for (const PassInfo& pass : KnownPasses()) {
    if (std::ranges::count(passes, pass.name) > 0) focus.push_back(pass.focus);
  }
  Case test_case = {given != nullptr ? *given : GenerateProgram(dice, focus)};
  for (const std::string& pass : passes)
    test_case.steps.push_back({Verb::kPass, {pass}});
  test_case.steps.push_back(
      {Verb::kDrawArguments,
       {absl::StrCat(is_first ? kSetsAtFirst : kSetsOfArguments),
        absl::StrCat(dice.Draw(1 << 16))}});
  return test_case;
}

bool HasPasses(const Subject& subject) { return subject.passes() != nullptr; }

bool HasCommand(const Subject& subject) {
  return HasPasses(subject) && PassCommand() != nullptr;
}

// With the text that it refers to.
struct PassProperty {
  explicit PassProperty(const std::string& pass_name)
      : pass(pass_name),
        name("pass-" + pass_name),
        property{
            .name = name.c_str(),
            .summary = pass == kCommandPass
                           ? "that of --pass-command keeps programs valid and "
                             "their meaning"
                           : "the pass keeps programs valid and their meaning",
            .check = CheckPasses,
            .applies_to = pass == kCommandPass ? HasCommand : HasPasses,
            .draw = Draw,
            .passes = {&pass, 1}} {}

  const std::string pass, name;
  const Property property;
};

constexpr Property kPipeline = {.name = kPipelineProperty,
                                .summary = "so do a few passes in a row",
                                .check = CheckPasses,
                                .applies_to = HasPasses,
                                .draw = Draw};

}  // namespace

std::vector<const Property*> NewPassProperties() {
  std::vector<const Property*> properties;
  for (const PassInfo& pass : KnownPasses())
    properties.push_back(&(new PassProperty(pass.name))->property);
  properties.push_back(&(new PassProperty(kCommandPass))->property);
  properties.push_back(&kPipeline);
  return properties;
}

}  // namespace hlofuzz
