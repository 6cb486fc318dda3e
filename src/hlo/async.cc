#include "hlo/async.h"

#include <map>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"
#include "hlo/text/scanner.h"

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

// What an operation has been given by the time that it is done.
struct Binding {
  IdList operands;
  std::string result;
  bool is_late = false;
};

// A result that isn't bound yet is a tuple with too few elements.
bool IsStartOf(absl::string_view early, absl::string_view whole) {
  return IsTupleShape(early) &&
         TupleElements(early).size() <
             (IsTupleShape(whole) ? TupleElements(whole).size() : 1);
}

// Empty if the shape is malformed.
std::string ResultOf(const Instruction& step) {
  if (step.opcode == "async-done") return step.shape;
  const std::vector<std::string> parts = TupleElements(step.shape);
  return parts.size() < 2 ? "" : parts[1];
}

// By the id of each async-start.
std::map<InstructionId, Binding> BindingsOf(const Module& module) {
  std::map<InstructionId, Binding> bindings;
  for (InstructionId id = 0; id < module.instructions.size(); ++id) {
    if (module.HasInstruction(id) && module[id].opcode == "async-start")
      bindings[id] = {module[id].operands, ResultOf(module[id])};
  }
  if (bindings.empty()) return bindings;
  std::map<InstructionId, Binding*> continued;
  for (auto& [id, binding] : bindings) continued[id] = &binding;
  for (const Computation& computation : module.computations) {
    for (InstructionId id : computation.instructions) {
      const Instruction& next = module[id];
      if (!IsOneOf(next.opcode, {"async-update", "async-done"}) ||
          next.operands.empty() || !continued.contains(next.operands[0])) {
        continue;
      }
      Binding& binding = *continued[next.operands[0]];
      if (next.opcode == "async-update") {
        continued[id] = &binding;
        binding.operands.insert(binding.operands.end(),
                                next.operands.begin() + 1, next.operands.end());
        binding.is_late |= next.operands.size() > 1;
      } else if (IsStartOf(binding.result, next.shape)) {
        binding.result = next.shape;
        binding.is_late = true;
      }
    }
  }
  return bindings;
}

absl::Status Wrap(Module& module, InstructionId id, std::string opcode,
                  const Binding& binding) {
  if (ResultOf(module[id]).empty()) {
    return Invalid("needs the shape ((operands), result, context)");
  }
  const std::string stem = module[id].name;
  const ComputationId wrapped =
      module.AddComputation(absl::StrCat(stem, ".wrapped.", id));
  Instruction root = {.line = module[id].line,
                      .opcode = std::move(opcode),
                      .name = absl::StrCat(stem, ".op"),
                      .shape = binding.result,
                      .callees = std::move(module[id].callees)};
  for (size_t i = 0; i < binding.operands.size(); ++i) {
    root.operands.push_back(
        module.Add(wrapped, {.line = root.line,
                             .opcode = "parameter",
                             .name = absl::StrCat(stem, ".parameter"),
                             .shape = module[binding.operands[i]].shape,
                             .literal = absl::StrCat(i)}));
  }
  Instruction& start = module[id];
  for (Attribute& attribute : std::exchange(start.attributes, {})) {
    (BelongsToWrapper(attribute) ? start : root)
        .attributes.push_back(std::move(attribute));
  }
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
  std::vector<std::pair<InstructionId, std::string>> starts;
  for (InstructionId id = 0; id < module.instructions.size(); ++id) {
    Instruction& instruction = module[id];
    absl::string_view stem = instruction.opcode;
    if (absl::ConsumeSuffix(&stem, "-start")) {
      if (HasOwnPhases(stem)) continue;
      starts.emplace_back(id, stem);
      instruction.opcode = "async-start";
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
  if (starts.empty()) return false;
  const std::map<InstructionId, Binding> bindings = BindingsOf(module);
  for (auto& [id, opcode] : starts) {
    if (absl::Status status =
            Wrap(module, id, std::move(opcode), bindings.at(id));
        !status.ok()) {
      return At(PlaceOf(module[id], source), status);
    }
  }
  return true;
}

std::vector<InstructionId> StartsThatBindLate(const Module& module) {
  std::vector<InstructionId> starts;
  for (const auto& [id, binding] : BindingsOf(module)) {
    if (binding.is_late) starts.push_back(id);
  }
  return starts;
}

bool BindsLate(const Module& module, const Instruction& step) {
  if (step.opcode != "async-start") {
    return step.operands.size() > 1 ||
           (!step.operands.empty() &&
            IsStartOf(ResultOf(module[step.operands[0]]), ResultOf(step)));
  }
  if (step.callees.empty()) return false;
  const ComputationId callee = step.callees[0].id;
  return step.operands.size() < ParametersOf(module, callee).size() ||
         IsStartOf(ResultOf(step),
                   module[module.computations[callee].root].shape);
}

}  // namespace hlofuzz
