#ifndef HLOFUZZ_GENERATORS_TOKENS_FEATURES_H_
#define HLOFUZZ_GENERATORS_TOKENS_FEATURES_H_

#include "generators/policy.h"

namespace hlofuzz::feature {

HLOFUZZ_FEATURE(kSideEffect, 72, "tokens", "side effects", 35);
HLOFUZZ_FEATURE(kEmptyTokenList, 73, "tokens", "empty token lists", 20);
HLOFUZZ_FEATURE(kOddCoreEntry, 74, "tokens", "odd core entries", 15);

}  // namespace hlofuzz::feature

#endif  // HLOFUZZ_GENERATORS_TOKENS_FEATURES_H_
