#include "properties/component.h"

#include "properties/reachability/triggers.h"

namespace hlofuzz {

extern const Property kReachabilityBuild, kReachabilityDfs,
    kReachabilityPrimitives, kReachabilityUpdate;

namespace components {

Component reachability() {
  return {.name = "reachability",
          .properties = {kReachabilityBuild, kReachabilityDfs,
                         kReachabilityPrimitives, kReachabilityUpdate},
          .triggers = ReachabilityTriggers(),
          .xla_files = {"xla/hlo/analysis/hlo_*reachability.*"},
          .weight = kGraphWeight};
}

}  // namespace components

}  // namespace hlofuzz
