#include "subject/partitioner.h"

#include "hlo/graph.h"

namespace hlofuzz {

namespace {

bool HasNoSharding(const Instruction& instruction) {
  return FindAttribute(instruction.attributes, "sharding").empty();
}

}  // namespace

std::vector<bool> OpenParameters(const Module& module) {
  std::vector<bool> are_open;
  for (InstructionId id : ParametersOf(module, module.entry))
    are_open.push_back(HasNoSharding(module[id]));
  return are_open;
}

bool HasOpenResult(const Module& module) {
  return HasNoSharding(module[module.computations[module.entry].root]);
}

}  // namespace hlofuzz
