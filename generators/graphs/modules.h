// Modules that XLA's verifier accepts.

#ifndef HLOFUZZ_GENERATORS_GRAPHS_MODULES_H_
#define HLOFUZZ_GENERATORS_GRAPHS_MODULES_H_

#include "generators/policy.h"
#include "hlo/module.h"

namespace hlofuzz {

// Like a real dump, the result has neither control edges nor domains.
Module GenerateModule(Sampler& sampler);
// `size` is that of its entry.
Module GenerateModuleOfSize(Sampler& sampler, int size);

// Adds those to any valid module, generated or not, and keeps it valid.
void Decorate(Module& module, Sampler& sampler, bool always_add_domains);

// Both of those.
Module GenerateDecoratedModule(Sampler& sampler);

// A kind that Decorate uses beside "sharding".
inline constexpr char kSecondKind[] = "placement";

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_GRAPHS_MODULES_H_
