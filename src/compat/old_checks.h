// Released functions of the generators, properties and reducers.

#ifndef HLOFUZZ_COMPAT_OLD_CHECKS_H_
#define HLOFUZZ_COMPAT_OLD_CHECKS_H_

#include "generators/graphs/long_lists.h"
#include "generators/passes/steps.h"
#include "properties/passes/pipeline.h"
#include "properties/programs/shrinks.h"
#include "reduce/reducer.h"
#include "subject/passes.h"
#include "subject/xla/verifier.h"

namespace hlofuzz {

inline constexpr auto& AddCrowdedInstruction = AddLongList;
inline constexpr auto& AddToCrowd = AddBeside;
inline constexpr auto& CanBeCrowded = CanHaveMoreUsers;

inline auto AdmitToXla(Module& module, absl::string_view source) {
  return AdaptToXla(module, source);
}

inline const std::vector<Shrink>& AllShrinks() {
  return FindProperty("domain-map")->owner().shrinks;
}

inline Case Reduce(const Case& test_case,
                   absl::FunctionRef<bool(const Case&)> still_fails,
                   absl::FunctionRef<bool()> must_stop) {
  return Reduce(test_case,
                test_case.Has(verb::kPass) ? ProgramShrinks() : AllShrinks(),
                still_fails, must_stop);
}

inline std::optional<Case> WithoutEmptySchedule(const Case& original) {
  const auto triggers = AllTriggers();
  return std::ranges::find(triggers, absl::string_view("empty-schedule"),
                           &Trigger::name)
      ->remove(original);
}

inline std::vector<const Property*> NewPassProperties() {
  std::vector<const Property*> properties;
  for (const Property& property :
       FindProperty(kPipelineProperty)->owner().properties)
    properties.push_back(&property);
  return properties;
}

inline std::map<std::string, PassCounts>& LastPassCounts() {
  static auto& counts = *new std::map<std::string, PassCounts>;
  return counts;
}

inline Outcome CheckPasses(const Subject& subject, const Case& test_case) {
  Subject extended(subject.identity(), &subject);
  const CommandPass command = {PassCommand()};
  if (command.run != nullptr) extended.Offer<CommandPass>(command);
  Outcome outcome = CheckPipeline(extended, test_case);
  LastPassCounts().clear();
  AddPassCounts(outcome.counters, LastPassCounts());
  return outcome;
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_COMPAT_OLD_CHECKS_H_
