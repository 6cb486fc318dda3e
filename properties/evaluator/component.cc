#include "properties/component.h"

#include "generators/programs/programs.h"
#include "properties/evaluator/values.h"
#include "properties/programs/arguments.h"
#include "properties/programs/export.h"
#include "properties/programs/shrinks.h"
#include "subject/evaluator.h"

namespace hlofuzz {

namespace {

Case DrawProgram(const Property&, const Module* given, bool is_first,
                 Sampler& sampler) {
  Case test_case = {given != nullptr ? *given : GenerateAnyProgram(sampler)};
  AddArgumentSteps(test_case, given != nullptr, is_first, sampler);
  return test_case;
}

absl::Status WriteEvaluatorTest(TestBody& test) {
  test.ParseModule();
  return WriteValueCheck(test);
}

}  // namespace

namespace components {

Component evaluator() {
  return {.name = "evaluator",
          .properties = {{.name = "evaluator-values",
                          .summary = "the evaluator gives the values that the "
                                     "reference interpreter does",
                          .check = CheckEvaluatorValues,
                          .applies_to = Offers<Evaluator>,
                          .draw = DrawProgram,
                          .write_test = WriteEvaluatorTest,
                          .weight = 8}},
          .shrinks = ProgramShrinks(),
          .cost = 16,
          .runs_programs = true};
}

}  // namespace components

}  // namespace hlofuzz
