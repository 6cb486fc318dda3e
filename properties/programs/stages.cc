#include "properties/programs/stages.h"

#include <set>

#include "absl/strings/str_join.h"
#include "base/fatal_message.h"
#include "base/text.h"
#include "hlo/opcodes.h"
#include "hlo/text/format.h"

namespace hlofuzz {

absl::StatusOr<Module> ReadPrinted(absl::string_view text,
                                   absl::string_view source) {
  HLOFUZZ_ASSIGN_OR_RETURN(Module module, ReadText(text, source));
  SpellOutNegativeZeros(module);
  return module;
}

Failure FailureOfError(const Rule& rule, const char* expected,
                       const absl::Status& error) {
  Failure failure(rule, expected, error);
  failure.site = GistOfError(error.message());
  return failure;
}

std::string RewrittenOpcodes(const Module& before, const Module& after) {
  std::map<absl::string_view, InstructionId> ids;
  for (InstructionId id = 0; id < after.instructions.size(); ++id)
    ids[after[id].name] = id;
  std::set<absl::string_view> replaced, rewired;
  for (InstructionId id = 0; id < before.instructions.size(); ++id) {
    const Instruction& old = before[id];
    const auto found = ids.find(old.name);
    if (found == ids.end() || after[found->second].opcode != old.opcode ||
        after[found->second].attributes != old.attributes) {
      replaced.insert(old.opcode);
    } else if (WriteInstruction(after, found->second) !=
               WriteInstruction(before, id)) {
      rewired.insert(old.opcode);
    }
  }
  // These come and go with whatever uses them.
  std::erase_if(replaced, [](auto opcode) {
    return IsOneOf(opcode, {"constant", "parameter"});
  });
  return absl::StrJoin(replaced.empty() ? rewired : replaced, " ");
}

}  // namespace hlofuzz
