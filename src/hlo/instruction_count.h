// Counts instructions without keeping them, so that too many are refused before
// they fill the memory.

#ifndef HLOFUZZ_HLO_INSTRUCTION_COUNT_H_
#define HLOFUZZ_HLO_INSTRUCTION_COUNT_H_

#include <cstdint>

#include "absl/strings/string_view.h"

namespace hlofuzz {

bool TextHasMoreInstructionsThan(int64_t limit, absl::string_view text);

// Of an HloModuleProto, or of a message that holds one.
bool ProtoHasMoreInstructionsThan(int64_t limit, absl::string_view bytes);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_INSTRUCTION_COUNT_H_
