// Small changes to a fuzzer's input that respect its structure. They know
// nothing of the engine, which mixes in changes to raw bytes.

#ifndef HLOFUZZ_GENERATORS_MUTATION_MUTATORS_H_
#define HLOFUZZ_GENERATORS_MUTATION_MUTATORS_H_

#include <string>

#include "absl/strings/string_view.h"
#include "generators/tape.h"

namespace hlofuzz {

// Takes any bytes. `donor` is another input, from which parts are crossed over.
using Mutator = std::string (*)(absl::string_view input,
                                absl::string_view donor, Tape& tape);

std::string MutateModuleProto(absl::string_view input, absl::string_view donor,
                              Tape& tape);
std::string MutateSessionModule(absl::string_view input,
                                absl::string_view donor, Tape& tape);
// For HLO, and for text of other kinds that has HLO in it.
std::string MutateText(absl::string_view input, absl::string_view donor,
                       Tape& tape);
// For the bytes of a tape.
std::string MutateChoices(absl::string_view input, absl::string_view donor,
                          Tape& tape);

// A tape's bytes are its choices, of 16 bits each with the low byte first.
Choices DecodeChoices(absl::string_view bytes);
std::string EncodeChoices(const Choices& choices);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_MUTATION_MUTATORS_H_
