// Cases for a builder that imports modules.

#ifndef HLOFUZZ_GENERATORS_REMAPPING_IMPORTS_H_
#define HLOFUZZ_GENERATORS_REMAPPING_IMPORTS_H_

#include "generators/policy.h"
#include "hlo/step.h"

namespace hlofuzz {

// Adds the steps that say where a module comes from and how it is imported.
void AddImports(Case& test_case, Sampler& sampler);

// The same on a generated module, which may be one that a builder can make.
Case GenerateImport(Sampler& sampler);

// Whether Builder::Build takes the instruction.
bool IsBuildable(const Instruction& instruction);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_REMAPPING_IMPORTS_H_
