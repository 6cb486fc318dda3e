// An evaluator gives the values that the reference does.

#ifndef HLOFUZZ_PROPERTIES_EVALUATOR_VALUES_H_
#define HLOFUZZ_PROPERTIES_EVALUATOR_VALUES_H_

#include "properties/property.h"

namespace hlofuzz {

Outcome CheckEvaluatorValues(const Subject& subject, const Case& test_case);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_EVALUATOR_VALUES_H_
