#include "hlo/async.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/scanner.h"
#include "hlo/shape.h"

namespace hlofuzz {
namespace {

// These have asynchronous opcodes of their own.
bool HasOwnPhases(absl::string_view stem) {
  return IsOneOf(stem, {"async", "all-gather", "all-reduce",
                        "collective-permute", "copy"});
}

bool BelongsToWrapper(const Attribute& attribute) {
  return IsAnnotation(attribute) ||
         IsOneOf(attribute.key,
                 {"async_execution_thread", "frontend_attributes"});
}

absl::Status Wrap(Module& module, InstructionId id, std::string opcode) {
  const std::vector<std::string> parts = TupleElements(module[id].shape);
  if (parts.size() < 2) {
    return Invalid("needs the shape ((operands), result, context)");
  }
  const std::string stem = module[id].name;
  const ComputationId wrapped =
      module.AddComputation(absl::StrCat(stem, ".wrapped.", id));
  Instruction root = {.line = module[id].line,
                      .opcode = std::move(opcode),
                      .name = absl::StrCat(stem, ".op"),
                      .shape = parts[1],
                      .callees = std::move(module[id].callees)};
  for (size_t i = 0; i < module[id].operands.size(); ++i) {
    root.operands.push_back(
        module.Add(wrapped, {.line = root.line,
                             .opcode = "parameter",
                             .name = absl::StrCat(stem, ".parameter"),
                             .shape = module[module[id].operands[i]].shape,
                             .literal = absl::StrCat(i)}));
  }
  Instruction& start = module[id];
  for (Attribute& attribute : std::exchange(start.attributes, {})) {
    (BelongsToWrapper(attribute) ? start : root)
        .attributes.push_back(std::move(attribute));
  }
  start.opcode = "async-start";
  start.callees = {{"calls", wrapped}};
  const std::string thread =
      Scanner(FindAttribute(start.attributes, "async_execution_thread"))
          .QuotedString()
          .value_or("main");
  if (thread != "main") module.computations[wrapped].thread = thread;
  module.computations[wrapped].root = module.Add(wrapped, std::move(root));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<bool> ExpandAsyncShorthand(Module& module,
                                          absl::string_view source) {
  bool expanded = false;
  for (InstructionId id = 0, end = module.instructions.size(); id < end; ++id) {
    Instruction& instruction = module[id];
    absl::string_view stem = instruction.opcode;
    if (absl::ConsumeSuffix(&stem, "-start")) {
      if (HasOwnPhases(stem)) continue;
      if (absl::Status status = Wrap(module, id, std::string(stem));
          !status.ok()) {
        return At(PlaceOf(module[id], source), status);
      }
      expanded = true;
    } else if (!instruction.operands.empty() &&
               IsOneOf(module[instruction.operands[0]].opcode,
                       {"async-start", "async-update"})) {
      const bool is_done = absl::EndsWith(stem, "-done");
      if (!is_done && !absl::EndsWith(stem, "-update")) continue;
      instruction.opcode = is_done ? "async-done" : "async-update";
      // Older text repeats the start's callee here.
      instruction.callees.clear();
    }
  }
  return expanded;
}

}  // namespace hlofuzz
