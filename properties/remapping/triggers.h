#ifndef HLOFUZZ_PROPERTIES_REMAPPING_TRIGGERS_H_
#define HLOFUZZ_PROPERTIES_REMAPPING_TRIGGERS_H_

#include "properties/triggers.h"

namespace hlofuzz {

std::optional<Case> WithNumberedNames(const Case& original);

std::optional<Case> WithIdsOfTheirOwn(const Case& original);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_REMAPPING_TRIGGERS_H_
