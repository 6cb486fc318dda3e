// What a proto says and the text of its module will not.

#ifndef HLOFUZZ_HLO_WIRE_LEFT_OUT_H_
#define HLOFUZZ_HLO_WIRE_LEFT_OUT_H_

#include "hlo/module.h"
#include "hlo/wire/reflection.h"

namespace hlofuzz::wire {

// Whether it has, at any depth, something with no text here that may change
// what the module means, such as a field of a future XLA.
bool HasMoreThanText(Message& message);

// Whether that can be said of a field that protobuf's text parser skipped.
bool MayChangeMeaning(const SkippedField& field);

// Adds to its unknown fields, of which a user is told, one that XLA ignores.
void MarkAsIncomplete(hlofuzz::Instruction& instruction);

}  // namespace hlofuzz::wire

#endif  // HLOFUZZ_HLO_WIRE_LEFT_OUT_H_
