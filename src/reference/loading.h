// What makes a module's proto or graph broken, and when two graphs are the
// same.

#ifndef HLOFUZZ_REFERENCE_LOADING_H_
#define HLOFUZZ_REFERENCE_LOADING_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hlo/module.h"
#include "reference/schedule.h"

namespace hlofuzz::reference {

// Dangling edges, cycles, and a missing root or entry. Any id may be kNoId.
Fault FindGraphFault(const Module& module);

// An HloModuleProto's graph, with kNoId for each dangling id.
struct ProtoGraph {
  Module module;
  // Nothing, too, if a fusion's computation has another kind of caller: it is
  // then unclear whether it needs a sequence.
  std::optional<Sequences> schedule;
  Fault repeated_id;
};
std::optional<ProtoGraph> GraphOfProto(absl::string_view bytes);

// A number for each instruction and computation of a graph with no fault. It is
// the same exactly for the same opcodes, edges and callees, whatever the ids.
class Fingerprints {
 public:
  // Names count up to their first dot, where XLA numbers them.
  explicit Fingerprints(const Module& module);

  uint64_t OfInstruction(InstructionId id) const { return instructions_[id]; }
  uint64_t OfComputation(ComputationId id) const { return computations_[id]; }

 private:
  std::vector<uint64_t> instructions_;
  std::vector<uint64_t> computations_;
};

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_LOADING_H_
