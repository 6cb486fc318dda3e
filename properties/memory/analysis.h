// What the properties of memory planning share.

#ifndef HLOFUZZ_PROPERTIES_MEMORY_ANALYSIS_H_
#define HLOFUZZ_PROPERTIES_MEMORY_ANALYSIS_H_

#include <memory>
#include <string>
#include <vector>

#include "properties/property.h"
#include "reference/memory/trace.h"
#include "subject/memory.h"

namespace hlofuzz {

inline constexpr Rule kAnalysisFails = {
    "planning-fails", "analyses and planners succeed on a valid module"};

// A claim for every order that the edges allow is tried on so many.
inline constexpr int kOrdersTried = 4;

// For Property::draw: a program, some of whose arguments are donated.
Case DrawMemoryCase(const Property& property, const Module* given,
                    bool is_first, Sampler& sampler);

// The case's module, which says in its header what the case donates.
Module WithDonations(const Case& test_case);

// A Skip if the subject declines, and otherwise a failure.
Outcome OutcomeOfPlanningError(const absl::Status& error);

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define HLOFUZZ_ASSIGN_OR_FAIL(target, expression)                             \
  auto HLOFUZZ_CONCAT(answer_, __LINE__) = (expression);                       \
  if (!HLOFUZZ_CONCAT(answer_, __LINE__).ok())                                 \
    return OutcomeOfPlanningError(HLOFUZZ_CONCAT(answer_, __LINE__).status()); \
  target = *std::move(HLOFUZZ_CONCAT(answer_, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)

// A case's module, with its trace in the listed order and the subject's copy.
struct Analysis {
  const Module& module;
  const reference::Trace& trace;
  AnalyzedModule& subject;

  std::string NameOf(Position position) const {
    return trace.positions.NameOf(position);
  }
  Position PositionOf(const ValuePosition& position) const {
    return trace.positions.Find(position.id, position.index);
  }
  // For each position, the numbers of the values that may be found there.
  std::vector<std::vector<size_t>> ValuesAt(
      const std::vector<AnalyzedValue>& values) const;
};

Outcome Analyze(const Subject& subject, const Case& test_case,
                absl::FunctionRef<Outcome(const Analysis&)> check);

// A property that checks an Analysis.
template <Outcome (*check)(const Analysis&)>
Property AnalysisProperty(const char* name, const char* summary) {
  return {.name = name,
          .summary = summary,
          .check =
              +[](const Subject& subject, const Case& test_case) {
                return Analyze(subject, test_case, check);
              },
          .applies_to = Offers<MemoryAnalyses>,
          .draw = DrawMemoryCase};
}

// Each is in the file of its name.
std::vector<Property> SchedulerProperties();
std::vector<Property> OrderingProperties();
std::vector<Property> DataflowProperties();
std::vector<Property> PlanProperties();

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_MEMORY_ANALYSIS_H_
