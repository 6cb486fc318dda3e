#ifndef HLOFUZZ_GENERATORS_DOMAINS_FEATURES_H_
#define HLOFUZZ_GENERATORS_DOMAINS_FEATURES_H_

#include "generators/policy.h"

namespace hlofuzz::feature {

HLOFUZZ_FEATURE(kFailingNormalizer, 31, "domains", "failing normalizer", 10);

}  // namespace hlofuzz::feature

#endif  // HLOFUZZ_GENERATORS_DOMAINS_FEATURES_H_
