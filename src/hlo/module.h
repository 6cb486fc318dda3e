// HLO modules as plain data.
//
// An id is an index into the module's tables. Removal leaves the slot behind,
// so ids survive edits and are never reused. Only the graph is structured:
// shapes, literals and attributes keep their HLO text, so that a newer XLA's
// opcodes and attributes are carried along.

#ifndef HLOFUZZ_HLO_MODULE_H_
#define HLOFUZZ_HLO_MODULE_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace hlofuzz {

using InstructionId = int32_t;
using ComputationId = int32_t;
inline constexpr int32_t kNoId = -1;

using IdList = absl::InlinedVector<InstructionId, 4>;
using IdSpan = absl::Span<const InstructionId>;

// Readers refuse input past these.
inline constexpr int64_t kMaxInstructions = 20'000'000;
inline constexpr int kMaxTupleDepth = 64;

struct Attribute {
  std::string key;
  std::string value;

  bool operator==(const Attribute&) const = default;
};
using Attributes = std::vector<Attribute>;

// The value of `key`, or an empty view.
absl::string_view FindAttribute(const Attributes& attributes,
                                absl::string_view key);
void SetAttribute(Attributes& attributes, absl::string_view key,
                  std::string value);
bool EraseAttribute(Attributes& attributes, absl::string_view key);

struct Callee {
  std::string role;  // The attribute that names it: "to_apply", "body", ...
  ComputationId id = kNoId;
};

struct Instruction {
  // What graph algorithms read comes first, to share a cache line.
  IdList operands;
  IdList control_predecessors;
  ComputationId parent = kNoId;  // kNoId once removed.
  int32_t line = 0;              // In the text that it came from, or 0.

  std::string opcode;
  std::string name;     // Unique in the module.
  std::string shape;    // Empty if the text left it to be inferred.
  std::string literal;  // A constant's value or a parameter's number.
  std::vector<Callee> callees;
  Attributes attributes;
  std::string unknown_fields;  // Proto fields that have no text form here.
};

struct Computation {
  std::string name;
  std::vector<InstructionId> instructions;  // Empty once removed.
  InstructionId root = kNoId;
  bool is_fusion = false;
  std::string thread;  // Empty for the main execution thread.
  std::string unknown_fields;

  bool removed() const { return instructions.empty(); }
};

// Execution threads, by name. None stands for all.
using Threads = std::vector<std::string>;
inline constexpr char kMainThread[] = "main";
bool RunsOn(const Computation& computation, const Threads& threads);

// A numbered table of source locations, such as "FileNames".
struct DebugTable {
  std::string name;
  std::vector<std::string> rows;
};

struct Module {
  std::string name = "m";
  std::vector<Instruction> instructions;
  std::vector<Computation> computations;
  ComputationId entry = kNoId;
  // If set, the order in which computations list their instructions is the
  // module's schedule, as in HLO text.
  bool is_scheduled = false;
  Attributes attributes;
  std::vector<DebugTable> debug_tables;
  std::string unknown_fields;

  Instruction& operator[](InstructionId id) { return instructions[id]; }
  const Instruction& operator[](InstructionId id) const {
    return instructions[id];
  }

  bool HasInstruction(InstructionId id) const {
    return id >= 0 && id < instructions.size() &&
           instructions[id].parent != kNoId;
  }
  bool HasComputation(ComputationId id) const {
    return id >= 0 && id < computations.size() && !computations[id].removed();
  }

  // The computations that haven't been removed.
  std::vector<ComputationId> ComputationIds() const;
  std::vector<ComputationId> ComputationIdsOn(const Threads& threads) const;
  int64_t InstructionCount() const;

  ComputationId AddComputation(std::string computation_name);
  // Appends to the computation's list.
  InstructionId Add(ComputationId computation, Instruction instruction);
  // Neither looks for references to what it removes.
  void Remove(InstructionId id);
  void RemoveComputation(ComputationId id);
};

// A schedule as data. It need not be valid.
using Sequences = std::map<ComputationId, std::vector<InstructionId>>;

// Every non-fusion computation in the order of its list.
Sequences ListedSequences(const Module& module);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_MODULE_H_
