#include "properties/memory/triggers.h"

#include <algorithm>

#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/scripts.pb.h"
#include "hlo/shape.h"
#include "properties/documents.h"
#include "reference/memory/in_place.h"
#include "reference/memory/trace.h"

namespace hlofuzz {

namespace {

// A new array. A copy would be removed again.
InstructionId AddOpaqueUse(Module& module, InstructionId operand) {
  Instruction use = {
      .operands = {operand}, .name = "apart", .shape = module[operand].shape};
  MakeOpaque(use);
  return module.Add(module[operand].parent, std::move(use));
}

std::optional<Case> InOrderAgain(std::optional<Case> result) {
  if (!result) return result;
  result->module.is_scheduled = false;
  MakeNamesUnique(result->module);
  Compact(result->module);
  return result;
}

// Separates the operands of such instructions that may be one value.
std::optional<Case> WithOperandsApart(const Case& original,
                                      const Names& opcodes) {
  const Module& module = original.module;
  if (original.document) return std::nullopt;
  const auto trace = reference::TraceOf(module, reference::OrderOf(module, 0));
  if (!trace.ok()) return std::nullopt;
  const std::vector<Position> originals = trace->Originals(module);
  std::optional<Case> result;
  for (InstructionId id : trace->order) {
    if (std::ranges::count(opcodes, module[id].opcode) == 0) continue;
    std::set<Position> seen;
    for (size_t i = 0; i < module[id].operands.size(); ++i) {
      const InstructionId operand = module[id].operands[i];
      const Position position = trace->positions.Of(operand);
      std::set<Position> own;
      for (Position value : trace->Reaching(position))
        own.insert(originals[value]);
      // A copy of a loop's result leads back to that, and no further.
      if (!own.empty()) own.insert(originals[trace->values[position]]);
      seen.merge(own);
      if (own.empty()) continue;
      if (!result) result = original;
      const InstructionId apart = AddOpaqueUse(result->module, operand);
      result->module[id].operands[i] = apart;
    }
  }
  return InOrderAgain(std::move(result));
}

// A root that other instructions may use gets a user that is the root instead.
std::optional<Case> WithRootsLast(const Case& original) {
  const std::vector<int32_t> uses = UseCounts(original.module);
  std::optional<Case> result;
  for (ComputationId id : original.module.ComputationIds()) {
    const InstructionId root = original.module.computations[id].root;
    if (uses[root] == 0 &&
        (id != original.module.entry ||
         original.module[root].opcode != "get-tuple-element"))
      continue;
    if (!result) result = original;
    const InstructionId last = AddOpaqueUse(result->module, root);
    result->module.computations[id].root = last;
  }
  return InOrderAgain(std::move(result));
}

// A fusion that may only pass on a parameter copies it instead. Each of several
// results counts, since dce may leave it as the only one.
std::optional<Case> WithoutPassingFusions(const Case& original) {
  const Module& module = original.module;
  std::optional<Case> result;
  for (ComputationId id : module.ComputationIds()) {
    if (!module.computations[id].is_fusion) continue;
    const InstructionId root = module.computations[id].root;
    const bool is_tuple = module[root].opcode == "tuple";
    const IdList results = is_tuple ? module[root].operands : IdList{root};
    for (size_t i = 0; i < results.size(); ++i) {
      const Instruction& passed = module[results[i]];
      if (!IsOneOf(passed.opcode, {"parameter", "get-tuple-element"}) ||
          IsTupleShape(passed.shape))
        continue;
      if (!result) result = original;
      const InstructionId copy =
          result->module.Add(id, {.operands = {results[i]},
                                  .opcode = "copy",
                                  .name = "copied",
                                  .shape = passed.shape});
      (is_tuple ? result->module[root].operands[i]
                : result->module.computations[id].root) = copy;
    }
  }
  return InOrderAgain(std::move(result));
}

// A pair of several arrays becomes a tuple and a barrier.
std::optional<Case> WithoutVariadicPermutes(const Case& original) {
  std::optional<Case> result;
  for (InstructionId id = 0; id < original.module.instructions.size(); ++id) {
    const Instruction& done = original.module[id];
    if (done.opcode != "collective-permute-done" || done.operands.empty() ||
        !IsTupleShape(done.shape))
      continue;
    if (!result) result = original;
    Instruction& start = result->module[done.operands[0]];
    const bool is_in_place = reference::IsPermuteInPlace(start);
    if (is_in_place) start.operands = {start.operands[1]};
    start.opcode = is_in_place ? "opt-barrier" : "tuple";
    start.shape = done.shape;
    start.attributes.clear();
    result->module[id].opcode = "opt-barrier";
  }
  return result;
}

std::optional<Case> WithEvenAlignment(const Case& original) {
  auto script = original.document ? MessageOf<scripts::Chunks>(original)
                                  : Invalid("it is a module");
  if (!script.ok() || script->log_alignment() % 8 != 0) return std::nullopt;
  script->set_log_alignment(1);
  return CaseOf(*script);
}

}  // namespace

std::vector<Trigger> MemoryTriggers() {
  return {{.name = "shared-operands", .remove_named = WithOperandsApart},
          {"used-root", WithRootsLast},
          {"fusion-of-nothing", WithoutPassingFusions},
          {"variadic-permute", WithoutVariadicPermutes},
          {"alignment-of-one", WithEvenAlignment}};
}

}  // namespace hlofuzz
