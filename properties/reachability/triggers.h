#ifndef HLOFUZZ_PROPERTIES_REACHABILITY_TRIGGERS_H_
#define HLOFUZZ_PROPERTIES_REACHABILITY_TRIGGERS_H_

#include "properties/triggers.h"

namespace hlofuzz {

std::vector<Trigger> ReachabilityTriggers();

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_REACHABILITY_TRIGGERS_H_
