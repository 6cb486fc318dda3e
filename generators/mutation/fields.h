#ifndef HLOFUZZ_GENERATORS_MUTATION_FIELDS_H_
#define HLOFUZZ_GENERATORS_MUTATION_FIELDS_H_

#include <string>

#include "generators/tape.h"
#include "hlo/wire/reflection.h"

namespace hlofuzz {

// Sets, clears, adds, removes or crosses over one field somewhere in a message
// of any type. Bytes that aren't one count as the empty message.
std::string MutateFields(const Message& schema, absl::string_view input,
                         absl::string_view donor, Tape& tape);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_MUTATION_FIELDS_H_
