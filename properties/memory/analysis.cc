#include "properties/memory/analysis.h"

#include <algorithm>

#include "generators/compile/steps.h"
#include "generators/memory/programs.h"
#include "hlo/graph.h"
#include "hlo/memory/donation.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"
#include "properties/programs/stages.h"
#include "properties/session.h"

namespace hlofuzz {

Case DrawMemoryCase(const Property&, const Module* given, bool is_first,
                    Sampler& sampler) {
  Case test_case = {
      given != nullptr
          ? *given
          : GenerateMemoryProgram(sampler, /*is_from_front_end=*/false)};
  if (!is_first) AddDonations(test_case, sampler);
  return test_case;
}

// Each takes the first result of its shape that is free.
Module WithDonations(const Case& test_case) {
  Module module = WithoutElidedConstants(test_case.module);
  const std::vector<std::string> names = test_case.AllSettings(verb::kDonate);
  if (names.empty() ||
      !FindAttribute(module.attributes, kAliasAttribute).empty())
    return module;
  const Positions positions(module);
  const InstructionId root = module.computations[module.entry].root;
  const bool is_tuple = IsTupleShape(module[root].shape);
  std::vector<std::string> free = is_tuple ? TupleElements(module[root].shape)
                                           : std::vector{module[root].shape};
  std::vector<Donation> donations;
  for (InstructionId id : ParametersOf(module, module.entry)) {
    const auto result = std::ranges::find(free, module[id].shape);
    if (result == free.end() || IsTupleShape(*result) ||
        std::ranges::count(names, module[id].name) == 0)
      continue;
    result->clear();
    donations.push_back(
        {positions.Of(id),
         is_tuple ? positions.Element(positions.Of(root), result - free.begin())
                  : positions.Of(root)});
  }
  if (!donations.empty()) SetDonations(module, positions, donations);
  return module;
}

Outcome OutcomeOfPlanningError(const absl::Status& error) {
  HLOFUZZ_RETURN_IF_ERROR(RequireAnswer(error));
  if (IsSkip(error)) return error;
  return FailureOfError(kAnalysisFails, "success", error);
}

std::vector<std::vector<size_t>> Analysis::ValuesAt(
    const std::vector<AnalyzedValue>& values) const {
  std::vector<std::vector<size_t>> at(trace.positions.size());
  for (size_t i = 0; i < values.size(); ++i) {
    for (const ValuePosition& position : values[i].positions)
      at.at(PositionOf(position)).push_back(i);
  }
  return at;
}

Outcome Analyze(const Subject& subject, const Case& test_case,
                absl::FunctionRef<Outcome(const Analysis&)> check) {
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(test_case, {verb::kDonate}));
  const Module module = WithDonations(test_case);
  HLOFUZZ_ASSIGN_OR_RETURN(
      const reference::Trace trace,
      reference::TraceOf(module, reference::OrderOf(module, 0)));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded,
                           subject.Need<MemoryAnalyses>().Analyze(module));
  return check({module, trace, *loaded});
}

}  // namespace hlofuzz
