// The little that graph code needs to know about particular operations.

#ifndef HLOFUZZ_HLO_OPCODES_H_
#define HLOFUZZ_HLO_OPCODES_H_

#include <cstdint>
#include <optional>

#include "hlo/module.h"

namespace hlofuzz {

// The channel of a collective. Sends and receives are not collectives.
std::optional<int64_t> CollectiveChannel(const Instruction& instruction);

// The start of an asynchronous operation or a transfer, whose only user must
// be the instruction that continues it.
bool MustBeContinued(const Instruction& instruction);

// Whether an instruction is the same operation without this attribute.
bool IsAnnotation(const Attribute& attribute);

// Whether an attribute names computations, and whether it takes a list.
bool IsCalleeRole(absl::string_view key);
bool IsCalleeListRole(absl::string_view key);

// Turns an instruction into a custom call. That keeps its shape, edges and
// callees, and is valid whatever they are.
void MakeOpaque(Instruction& instruction, absl::string_view target = "op");

// Turns an instruction into the most familiar operation that is valid for its
// shape and operands, with no callees or attributes.
void MakePlain(const Module& module, Instruction& instruction);

// A dump leaves out the values of a large constant, and writes "{...}".
bool IsElidedConstant(const Instruction& instruction);
bool HasElidedConstant(const Module& module);
// Each becomes a custom call: it has no values to keep, and may stand for
// gigabytes.
Module WithoutElidedConstants(Module module);

// XLA prints a negative zero as "-0", which its parser takes for an integer.
void SpellOutNegativeZeros(Module& module);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_OPCODES_H_
