#include "hlo/mesh/collectives.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/graph.h"

namespace hlofuzz {

namespace {

constexpr char kOddRegion[] = "a manual region isn't as shard_map writes it";

bool FitsItsArrays(const Instruction& instruction, int64_t devices) {
  const absl::string_view text =
      FindAttribute(instruction.attributes, "sharding");
  if (text.empty()) return true;
  const auto shardings = ReadShardings(text);
  const auto arrays = ArraysOf(instruction.shape);
  if (!shardings || !arrays ||
      (shardings->size() != 1 && shardings->size() != arrays->size()))
    return false;
  for (size_t i = 0; i < arrays->size(); ++i) {
    if (!(*shardings)[i % shardings->size()].Fits((*arrays)[i].rank(), devices))
      return false;
  }
  return true;
}

// Whether an instruction outside the regions' computations is in its place.
bool KeepsToRegions(const Module& module, InstructionId id,
                    const std::vector<bool>& is_manual) {
  const Instruction& instruction = module[id];
  const IdList& operands = instruction.operands;
  const std::optional<Sharding> sharding = ShardingOf(instruction);
  const bool says_manual = absl::StrContains(
      FindAttribute(instruction.attributes, "sharding"), "manual");
  const bool is_constraint = IsCustomCall(instruction, kConstraint);
  const bool enters = IsCustomCall(instruction, kToShard),
             leaves = IsCustomCall(instruction, kToWhole);
  if ((is_constraint || enters || leaves) &&
      (!sharding || operands.size() != 1 || says_manual != is_manual[id]))
    return false;
  if (is_manual[id] && id == module.computations[instruction.parent].root)
    return false;
  if (enters || leaves) {
    const Instruction& whole = enters ? module[operands[0]] : instruction;
    const std::optional<Sharding> cut = ShardingOf(whole);
    const auto arrays = ArraysOf(whole.shape);
    return IsCustomCall(module[operands[0]], kConstraint) &&
           is_manual[operands[0]] == leaves && cut && arrays &&
           arrays->size() == 1 && cut->devices.size() != 1 &&
           cut->Divides(arrays->front().dimensions);
  }
  if (!is_manual[id]) return !says_manual && !IsCollective(instruction);
  return (says_manual || !sharding) &&
         (is_constraint || IsOneOf(instruction.opcode,
                                   {"call", "get-tuple-element", "reshape"})) &&
         std::ranges::all_of(operands,
                             [&](auto operand) { return is_manual[operand]; });
}

}  // namespace

bool IsCustomCall(const Instruction& instruction, absl::string_view target) {
  return instruction.opcode == "custom-call" &&
         FindAttribute(instruction.attributes, "custom_call_target") ==
             Quoted(target);
}

Instruction ShardingCall(const char* target, InstructionId operand,
                         std::string shape, const Sharding* sharding) {
  Instruction call = {.operands = {operand},
                      .opcode = "custom-call",
                      .shape = std::move(shape),
                      .attributes = {{"custom_call_target", Quoted(target)}}};
  if (sharding != nullptr)
    call.attributes.push_back({"sharding", WriteSharding(*sharding)});
  return call;
}

bool IsCollective(const Instruction& instruction) {
  const std::string& opcode = instruction.opcode;
  return absl::StartsWith(opcode, "all-") ||
         absl::StartsWith(opcode, "collective-") ||
         IsOneOf(opcode, {"partition-id", "ragged-all-to-all", "reduce-scatter",
                          "replica-id"});
}

bool IsPerDevice(const Module& module) {
  const auto ends_region = [](const Instruction& instruction) {
    return IsCustomCall(instruction, kToWhole) ||
           IsCustomCall(instruction, "xla.sdy.LocalToGlobalShape");
  };
  return DevicesOf(module).all() > 1 &&
         std::ranges::any_of(module.instructions, IsCollective) &&
         std::ranges::none_of(module.instructions, ends_region);
}

std::vector<bool> FindManualValues(const Module& module) {
  std::vector<bool> is_manual(module.instructions.size());
  for (ComputationId computation : module.ComputationIds()) {
    for (InstructionId id : module.computations[computation].instructions) {
      is_manual[id] =
          IsCustomCall(module[id], kToShard) ||
          (!IsCustomCall(module[id], kToWhole) &&
           std::ranges::any_of(module[id].operands, [&](auto operand) {
             return is_manual[operand];
           }));
    }
  }
  return is_manual;
}

std::vector<bool> FindManualComputations(const Module& module) {
  const std::vector<bool> is_manual = FindManualValues(module);
  std::vector<bool> is_inside(module.computations.size());
  const auto order =
      CalleesFirst(module).value_or(std::vector<ComputationId>());
  for (auto caller = order.rbegin(); caller != order.rend(); ++caller) {
    for (InstructionId id : module.computations[*caller].instructions) {
      for (const Callee& callee : module[id].callees) {
        if (is_inside[*caller] || is_manual[id]) is_inside[callee.id] = true;
      }
    }
  }
  return is_inside;
}

absl::Status CheckShardings(const Module& module) {
  const int64_t devices = DevicesOf(module).partitions;
  const std::vector<bool> is_manual = FindManualValues(module),
                          is_inside = FindManualComputations(module);
  for (ComputationId computation : module.ComputationIds()) {
    for (InstructionId id : module.computations[computation].instructions) {
      const Instruction& instruction = module[id];
      if (!FitsItsArrays(instruction, devices))
        return Skip(
            "a sharding doesn't fit its array or the devices, or is of "
            "a kind that isn't run");
      if (is_inside[computation]) {
        if (instruction.opcode == "custom-call" ||
            !ShardingOf(instruction)
                 .value_or(Sharding{.is_manual = true})
                 .is_manual)
          return Skip(kOddRegion);
      } else if (!KeepsToRegions(module, id, is_manual) ||
                 (!is_manual[id] && instruction.opcode == "call" &&
                  is_inside[instruction.callees.at(0).id])) {
        return Skip(kOddRegion);
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace hlofuzz
