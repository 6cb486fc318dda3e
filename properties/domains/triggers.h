#ifndef HLOFUZZ_PROPERTIES_DOMAINS_TRIGGERS_H_
#define HLOFUZZ_PROPERTIES_DOMAINS_TRIGGERS_H_

#include "properties/triggers.h"

namespace hlofuzz {

std::vector<Trigger> DomainTriggers();

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_DOMAINS_TRIGGERS_H_
