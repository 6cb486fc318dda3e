#ifndef HLOFUZZ_GENERATORS_DOMAINS_STEPS_H_
#define HLOFUZZ_GENERATORS_DOMAINS_STEPS_H_

#include "hlo/step.h"

namespace hlofuzz::verb {

HLOFUZZ_VERB(kDomainKind, "domain-kind", " W");
HLOFUZZ_VERB(kFailNormalizer, "fail-normalizer", " W");
HLOFUZZ_VERB(kRemoveExits, "remove-exits", " I");

}  // namespace hlofuzz::verb

#endif  // HLOFUZZ_GENERATORS_DOMAINS_STEPS_H_
