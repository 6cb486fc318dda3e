#include "hlo/module.h"

#include <utility>

namespace hlofuzz {

absl::string_view FindAttribute(const Attributes& attributes,
                                absl::string_view key) {
  for (const Attribute& attribute : attributes) {
    if (attribute.key == key) return attribute.value;
  }
  return {};
}

void SetAttribute(Attributes& attributes, absl::string_view key,
                  std::string value) {
  for (Attribute& attribute : attributes) {
    if (attribute.key != key) continue;
    attribute.value = std::move(value);
    return;
  }
  attributes.push_back({std::string(key), std::move(value)});
}

bool EraseAttribute(Attributes& attributes, absl::string_view key) {
  return std::erase_if(attributes, [key](const Attribute& attribute) {
           return attribute.key == key;
         }) > 0;
}

std::vector<ComputationId> Module::ComputationIds() const {
  std::vector<ComputationId> ids;
  ids.reserve(computations.size());
  for (ComputationId id = 0; id < computations.size(); ++id) {
    if (!computations[id].removed()) ids.push_back(id);
  }
  return ids;
}

int64_t Module::InstructionCount() const {
  int64_t count = 0;
  for (const Computation& computation : computations) {
    count += computation.instructions.size();
  }
  return count;
}

ComputationId Module::AddComputation(std::string computation_name) {
  computations.push_back({.name = std::move(computation_name)});
  return computations.size() - 1;
}

InstructionId Module::Add(ComputationId computation, Instruction instruction) {
  const InstructionId id = instructions.size();
  instruction.parent = computation;
  instructions.push_back(std::move(instruction));
  computations[computation].instructions.push_back(id);
  return id;
}

void Module::Remove(InstructionId id) {
  std::erase(computations[instructions[id].parent].instructions, id);
  instructions[id].parent = kNoId;
}

void Module::RemoveComputation(ComputationId id) {
  for (InstructionId member : computations[id].instructions) {
    instructions[member].parent = kNoId;
  }
  computations[id].instructions.clear();
}

bool RunsOn(const Computation& computation, const Threads& threads) {
  return threads.empty() ||
         std::ranges::count(threads, computation.thread.empty()
                                         ? kMainThread
                                         : computation.thread) > 0;
}

std::vector<ComputationId> Module::ComputationIdsOn(
    const Threads& threads) const {
  std::vector<ComputationId> ids = ComputationIds();
  std::erase_if(ids, [&](ComputationId id) {
    return !RunsOn(computations[id], threads);
  });
  return ids;
}

Sequences ListedSequences(const Module& module) {
  Sequences sequences;
  for (ComputationId id : module.ComputationIds()) {
    const Computation& computation = module.computations[id];
    if (!computation.is_fusion) sequences[id] = computation.instructions;
  }
  return sequences;
}

}  // namespace hlofuzz
