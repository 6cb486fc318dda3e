// The structure of a module: orders, well-formedness and renumbering.

#ifndef HLOFUZZ_HLO_GRAPH_H_
#define HLOFUZZ_HLO_GRAPH_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "hlo/module.h"

namespace hlofuzz {

// The computation's instructions with predecessors first, or nothing if they
// form a cycle. A list that is already in such an order is kept.
std::optional<std::vector<InstructionId>> TopologicalOrder(
    const Module& module, ComputationId computation);

// The computations with callees first, likewise.
std::optional<std::vector<ComputationId>> CalleesFirst(const Module& module);

// For each computation, the instructions that call it.
std::vector<std::vector<InstructionId>> Callers(const Module& module);

// In the order of their numbers.
std::vector<InstructionId> ParametersOf(const Module& module,
                                        ComputationId computation);

// For each instruction, how many operands refer to it.
std::vector<int32_t> UseCounts(const Module& module);

// Checks references, roots, the entry, parameter numbers and the absence of
// cycles. Shapes and attributes are left to XLA's verifier. `source` is the
// file for messages.
absl::Status CheckWellFormed(const Module& module,
                             absl::string_view source = "");

// "source:line: instruction name", as far as those are known.
std::string PlaceOf(const Instruction& instruction, absl::string_view source);

// Gives a well-formed module the ids and order that reading its text would.
void Compact(Module& module);

// Free text as a name that XLA's parser accepts.
std::string AsHloName(std::string text);

// Appends a number to each instruction name that an earlier one has.
void MakeNamesUnique(Module& module);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_GRAPH_H_
