// Cases for saving, loading and importing modules.

#ifndef HLOFUZZ_GENERATORS_LOADING_H_
#define HLOFUZZ_GENERATORS_LOADING_H_

#include "generators/policy.h"
#include "hlo/step.h"

namespace hlofuzz {

// A valid module that may also have a schedule, and attributes that no graph
// algorithm reads.
Module GenerateAnnotatedModule(Dice& dice);

// May add a renumber step.
void AddNumbering(Case& test_case, Dice& dice);

// The proto of such a module, with its ids or its schedule damaged.
Document GenerateDamagedProto(Dice& dice);

// Adds the steps that say where a module comes from and how it is imported.
void AddImports(Case& test_case, Dice& dice);
// The same on a generated module, which may be one that a builder can make.
Case GenerateImport(Dice& dice);

// Whether Builder::Build takes the instruction.
bool IsBuildable(const Instruction& instruction);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_LOADING_H_
