// The rule: after domains are removed, each use and root refers to what they
// wrapped, and the other instructions and their ordering are as they were.

#ifndef HLOFUZZ_PROPERTIES_DOMAINS_REMOVAL_H_
#define HLOFUZZ_PROPERTIES_DOMAINS_REMOVAL_H_

#include "properties/property.h"
#include "reference/domains.h"

namespace hlofuzz {

inline constexpr Rule kRemovalFails = {"removal-fails",
                                       "removing consistent domains succeeds"};
inline constexpr Rule kWrongResult = {"wrong-removal-result",
                                      "the result says what was removed"};

Verdict CheckRemoval(const Module& before, const reference::IdSet& removed,
                     const Module& after);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_DOMAINS_REMOVAL_H_
