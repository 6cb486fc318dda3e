// Modules that XLA's verifier accepts.

#ifndef HLOFUZZ_GENERATORS_MODULES_H_
#define HLOFUZZ_GENERATORS_MODULES_H_

#include "generators/policy.h"
#include "hlo/module.h"

namespace hlofuzz {

// Like a real dump, the result has neither control edges nor domains.
Module GenerateModule(Dice& dice);
// `size` is that of its entry.
Module GenerateModuleOfSize(Dice& dice, int size);

// Adds those to any valid module, generated or not, and keeps it valid.
void Decorate(Module& module, Dice& dice, bool always_add_domains);

// A kind that Decorate uses beside "sharding".
inline constexpr char kSecondKind[] = "placement";

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_MODULES_H_
