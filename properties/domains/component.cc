#include "properties/component.h"

#include "generators/domains/steps.h"
#include "hlo/domain.h"
#include "properties/domains/triggers.h"

namespace hlofuzz {

extern const Property kDomainMap, kDomainVerify, kDomainRemove,
    kDomainRemoveExits;

namespace {

// With one kind left, it may as well be the usual one.
bool MakeDomainsSharding(Case& c, Items) {
  std::erase_if(
      c.steps, [](const Step& step) { return step.verb == verb::kDomainKind; });

  for (Instruction& instruction : c.module.instructions) {
    if (!IsDomain(instruction)) continue;
    DomainSides sides = SidesOf(instruction);
    sides.kind = kShardingKind;
    SetSides(instruction, sides);
  }
  return true;
}

std::vector<Shrink> DomainShrinks() {
  std::vector<Shrink> shrinks = GraphShrinks();
  shrinks.push_back({[](const Case&) { return std::vector<Item>{{0}}; },
                     {MakeDomainsSharding}});
  return shrinks;
}

}  // namespace

namespace components {

Component domains() {
  return {.name = "domains",
          .properties = {kDomainMap, kDomainVerify, kDomainRemove,
                         kDomainRemoveExits},
          .triggers = DomainTriggers(),
          .shrinks = DomainShrinks(),
          .xla_files = {"xla/service/hlo_domain_[mrv]*",
                        "xla/hlo/ir/hlo_sharding_metadata.*"},
          .weight = kGraphWeight};
}

}  // namespace components

}  // namespace hlofuzz
