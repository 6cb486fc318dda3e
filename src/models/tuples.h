// Between tuples and the arrays in them.

#ifndef HLOFUZZ_MODELS_TUPLES_H_
#define HLOFUZZ_MODELS_TUPLES_H_

#include "absl/functional/function_ref.h"
#include "hlo/module.h"

namespace hlofuzz::models {

// These add instructions, which leaves the module to be compacted.
InstructionId AddTuple(Module& module, ComputationId computation,
                       const IdList& elements);
InstructionId AddElement(Module& module, InstructionId tuple, int index);
// With no tokens.
IdList AddArraysOf(Module& module, InstructionId value);
// A value of this shape, in which `add_array(shape)` gives each array.
InstructionId AddValue(
    Module& module, ComputationId computation, const std::string& shape,
    absl::FunctionRef<InstructionId(const std::string&)> add_array);
InstructionId AddParameter(Module& module, ComputationId computation,
                           std::string shape, int64_t number);

// What a get-tuple-element takes out of a tuple instruction, or else itself.
InstructionId ElementIfOfTuple(const Module& module, InstructionId id);

// Makes a computation the entry, with an array for each parameter and a flat
// tuple for its result. It leaves the module compact, and without dead code.
void MakeFlatEntry(Module& module, ComputationId entry);

// Of such a module.
const IdList& ResultsOf(const Module& module);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_TUPLES_H_
