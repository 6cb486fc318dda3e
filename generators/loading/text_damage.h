#ifndef HLOFUZZ_GENERATORS_LOADING_TEXT_DAMAGE_H_
#define HLOFUZZ_GENERATORS_LOADING_TEXT_DAMAGE_H_

#include <string>

#include "absl/status/statusor.h"
#include "generators/policy.h"
#include "hlo/step.h"

namespace hlofuzz {

// Adds one break-text step.
void AddTextDamage(Case& test_case, Sampler& sampler);

// The module's text with the damage of its one break-text step, which no reader
// may accept.
absl::StatusOr<std::string> WriteDamagedText(const Case& test_case);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_LOADING_TEXT_DAMAGE_H_
