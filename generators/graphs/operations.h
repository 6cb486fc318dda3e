// The instructions of generated graphs. Every value of a module has one shape,
// so any value can stand for any other, and each operation here makes one.

#ifndef HLOFUZZ_GENERATORS_GRAPHS_OPERATIONS_H_
#define HLOFUZZ_GENERATORS_GRAPHS_OPERATIONS_H_

#include <string>
#include <vector>

#include "generators/policy.h"
#include "hlo/module.h"

namespace hlofuzz {

// A finished computation from values to a value, for later ones to call.
struct Helper {
  ComputationId id;
  int parameters;
  bool fusable;
  bool called = false;  // Calls can share a helper, but nothing else can.
};

// What the computations of one module share while they are generated.
struct ModuleDraft {
  Module module;
  std::string value_shape;
  std::vector<Helper> helpers;
  // The opcode of each channel, counting from 1.
  std::vector<std::string> channels;

  // Names the instruction, and gives it the value shape if it has none.
  InstructionId Add(ComputationId computation, Instruction instruction);
  ComputationId AddComputation();
};

class Operations {
 public:
  // The most instructions that AddAny adds.
  static constexpr int kLongest = 4;

  Operations(ModuleDraft& draft, ComputationId computation, Sampler& sampler)
      : draft_(draft), computation_(computation), sampler_(sampler) {}

  InstructionId AddConstant();
  // One instruction, for operands of any shape.
  InstructionId AddPlain(IdList operands);
  // Adds at most `room` instructions that use at least one of the operands.
  // In a fusion they have no effects and make no plain calls.
  InstructionId AddAny(const IdList& operands, int room, bool in_fusion);

 private:
  InstructionId Add(Instruction instruction) {
    return draft_.Add(computation_, std::move(instruction));
  }
  InstructionId AddTuple(const IdList& operands);
  InstructionId AddTokens(const IdList& operands);
  InstructionId AddCollective(InstructionId operand);
  // These give kNoId if no helper suits.
  InstructionId AddCall(const IdList& operands, bool as_fusion);
  InstructionId AddLoop(InstructionId operand);
  InstructionId AddConditional(const IdList& operands);
  ComputationId TakeUnaryHelper();

  ModuleDraft& draft_;
  ComputationId computation_;
  Sampler& sampler_;
  InstructionId last_token_ = kNoId;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_GRAPHS_OPERATIONS_H_
