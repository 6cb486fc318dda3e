#include "hlo/graph.h"

#include <numeric>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "base/status.h"
#include "hlo/element_type.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {
namespace {

// `for_each_input(node, visit)` names the nodes that must come before `node`.
template <typename ForEachInput>
std::optional<std::vector<int32_t>> InputsFirst(
    const std::vector<int32_t>& nodes, ForEachInput for_each_input) {
  enum class State : char { kNew, kOpen, kDone };
  absl::flat_hash_map<int32_t, State> states;
  states.reserve(nodes.size());
  std::vector<int32_t> order;
  order.reserve(nodes.size());
  std::vector<int32_t> stack(nodes.rbegin(), nodes.rend());
  bool cyclic = false;
  while (!stack.empty() && !cyclic) {
    const int32_t node = stack.back();
    State& state = states[node];
    if (state != State::kNew) {
      if (state == State::kOpen) order.push_back(node);
      state = State::kDone;
      stack.pop_back();
      continue;
    }
    state = State::kOpen;
    for_each_input(node, [&](int32_t input) {
      const State seen = states[input];
      cyclic |= seen == State::kOpen;
      if (seen == State::kNew) stack.push_back(input);
    });
  }
  if (cyclic) return std::nullopt;
  return order;
}

// True of every computation that was read or compacted, and cheap to see.
bool IdsAscendAlongEdges(const Module& module, IdSpan list) {
  InstructionId previous = kNoId;
  for (InstructionId id : list) {
    if (id <= previous) return false;
    previous = id;
    for (InstructionId input : module[id].operands) {
      if (input >= id) return false;
    }
    for (InstructionId input : module[id].control_predecessors) {
      if (input >= id) return false;
    }
  }
  return true;
}

bool IsCompact(const Module& module,
               absl::Span<const ComputationId> callees_first) {
  InstructionId next = 0;
  for (ComputationId id = 0; id < callees_first.size(); ++id) {
    const IdSpan list = module.computations[id].instructions;
    if (callees_first[id] != id || list.front() != next ||
        !IdsAscendAlongEdges(module, list)) {
      return false;
    }
    next += list.size();
    if (list.back() != next - 1) return false;
  }
  return callees_first.size() == module.computations.size() &&
         next == module.instructions.size();
}

absl::Status CheckReferences(const Module& module, InstructionId id) {
  const Instruction& instruction = module[id];
  for (const IdList* inputs :
       {&instruction.operands, &instruction.control_predecessors}) {
    for (InstructionId input : *inputs) {
      if (!module.HasInstruction(input) ||
          module[input].parent != instruction.parent) {
        return Invalid("refers to an instruction outside its computation");
      }
    }
  }
  for (const Callee& callee : instruction.callees) {
    if (!module.HasComputation(callee.id)) {
      return Invalid("calls a computation that doesn't exist");
    }
  }
  if (instruction.opcode == "domain" && instruction.operands.size() != 1) {
    return Invalid("a domain takes one operand");
  }
  if (instruction.opcode == "fusion" && instruction.callees.size() != 1) {
    return Invalid("a fusion calls one computation");
  }
  return absl::OkStatus();
}

absl::Status CheckComputation(const Module& module, ComputationId id,
                              absl::string_view source) {
  const Computation& computation = module.computations[id];
  std::vector<InstructionId> parameters;
  for (InstructionId member : computation.instructions) {
    if (absl::Status status = CheckReferences(module, member); !status.ok()) {
      return At(PlaceOf(module[member], source), status);
    }
    if (module[member].opcode == "parameter") parameters.push_back(member);
  }
  std::vector<bool> taken(parameters.size());
  for (InstructionId parameter : parameters) {
    size_t number = 0;
    if (!absl::SimpleAtoi(module[parameter].literal, &number) ||
        number >= taken.size() || taken[number]) {
      return Invalid(PlaceOf(module[parameter], source),
                     ": parameters must be numbered 0 to ", taken.size() - 1,
                     ", once each");
    }
    taken[number] = true;
  }
  const auto broken = [&](absl::string_view cause) {
    return Invalid(source, source.empty() ? "" : ": ", "computation ",
                   computation.name, cause);
  };
  if (!module.HasInstruction(computation.root) ||
      module[computation.root].parent != id) {
    return broken(" has no root");
  }
  if (!TopologicalOrder(module, id)) return broken(" has a cycle");
  return absl::OkStatus();
}

}  // namespace

std::optional<std::vector<InstructionId>> TopologicalOrder(
    const Module& module, ComputationId computation) {
  const auto& list = module.computations[computation].instructions;
  if (IdsAscendAlongEdges(module, list)) return list;
  return InputsFirst(list, [&](InstructionId id, auto visit) {
    for (InstructionId input : module[id].control_predecessors) visit(input);
    for (InstructionId input : module[id].operands) visit(input);
  });
}

std::optional<std::vector<ComputationId>> CalleesFirst(const Module& module) {
  return InputsFirst(
      module.ComputationIds(), [&](ComputationId id, auto visit) {
        for (InstructionId member : module.computations[id].instructions) {
          for (const Callee& callee : module[member].callees) visit(callee.id);
        }
      });
}

std::vector<std::vector<InstructionId>> Callers(const Module& module) {
  std::vector<std::vector<InstructionId>> callers(module.computations.size());
  for (InstructionId id = 0; id < module.instructions.size(); ++id) {
    if (!module.HasInstruction(id)) continue;
    for (const Callee& callee : module[id].callees) {
      callers[callee.id].push_back(id);
    }
  }
  return callers;
}

std::vector<InstructionId> ParametersOf(const Module& module,
                                        ComputationId computation) {
  std::vector<InstructionId> parameters =
      module.computations[computation].instructions;
  std::erase_if(parameters, [&](InstructionId id) {
    return module[id].opcode != "parameter";
  });
  std::ranges::stable_sort(parameters, {}, [&](InstructionId id) {
    return Scanner(module[id].literal).Integer();
  });
  return parameters;
}

std::vector<int32_t> UseCounts(const Module& module) {
  std::vector<int32_t> counts(module.instructions.size());
  for (const Instruction& instruction : module.instructions) {
    if (instruction.parent == kNoId) continue;
    for (InstructionId operand : instruction.operands) ++counts[operand];
  }
  return counts;
}

std::string PlaceOf(const Instruction& instruction, absl::string_view source) {
  std::string place(source);
  if (instruction.line > 0) {
    absl::StrAppend(&place, source.empty() ? "line " : ":", instruction.line);
  }
  absl::StrAppend(&place, place.empty() ? "" : ": ", "instruction ",
                  instruction.name);
  return place;
}

absl::Status CheckWellFormed(const Module& module, absl::string_view source) {
  const auto broken = [&](absl::string_view cause) {
    return Invalid(source, source.empty() ? "" : ": ", cause);
  };
  if (!module.HasComputation(module.entry)) {
    return broken("the module has no entry computation");
  }
  for (ComputationId id : module.ComputationIds()) {
    HLOFUZZ_RETURN_IF_ERROR(CheckComputation(module, id, source));
  }
  if (!CalleesFirst(module)) return broken("computations call in a cycle");
  return absl::OkStatus();
}

void Compact(Module& module) {
  const std::vector<ComputationId> computation_order = *CalleesFirst(module);
  if (IsCompact(module, computation_order)) return;
  std::vector<InstructionId> new_id(module.instructions.size(), kNoId);
  std::vector<ComputationId> new_computation(module.computations.size(), kNoId);
  std::vector<Instruction> instructions;
  instructions.reserve(module.InstructionCount());
  std::vector<Computation> computations;

  for (ComputationId old : computation_order) {
    new_computation[old] = computations.size();
    const std::vector<InstructionId> order = *TopologicalOrder(module, old);
    Computation& computation =
        computations.emplace_back(std::move(module.computations[old]));
    std::iota(computation.instructions.begin(), computation.instructions.end(),
              instructions.size());
    for (InstructionId id : order) {
      new_id[id] = instructions.size();
      Instruction& moved = instructions.emplace_back(std::move(module[id]));
      moved.parent = new_computation[old];
      for (auto& input : moved.operands) input = new_id[input];
      for (auto& input : moved.control_predecessors) input = new_id[input];
      for (Callee& callee : moved.callees) {
        callee.id = new_computation[callee.id];
      }
    }
    computation.root = new_id[computation.root];
  }
  module.entry = new_computation[module.entry];
  module.instructions = std::move(instructions);
  module.computations = std::move(computations);
}

std::string AsHloName(std::string text) {
  std::replace_if(text.begin(), text.end(), std::not_fn(IsWordCharacter), '_');
  if (text.empty() || (!absl::ascii_isalpha(text[0]) && text[0] != '_')) {
    text = absl::StrCat("_", text);
  }
  if (absl::StartsWith(text, "__") && !absl::StartsWith(text, "__xla_")) {
    text[0] = 'a';
  }
  if (FindElementType(text) != nullptr) text += '_';
  return text;
}

void MakeNamesUnique(Module& module) {
  absl::flat_hash_set<absl::string_view> taken;
  taken.reserve(module.instructions.size());
  std::vector<Instruction*> repeated;
  for (Instruction& instruction : module.instructions) {
    if (!taken.insert(instruction.name).second) {
      repeated.push_back(&instruction);
    }
  }
  absl::flat_hash_map<std::string, int64_t> last_suffix;
  for (Instruction* instruction : repeated) {
    const std::string stem = instruction->name;
    do {
      instruction->name = absl::StrCat(stem, ".", ++last_suffix[stem]);
    } while (!taken.insert(instruction->name).second);
  }
}

}  // namespace hlofuzz
