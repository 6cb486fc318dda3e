#ifndef HLOFUZZ_NATIVE_REACHABILITY_SEARCH_H_
#define HLOFUZZ_NATIVE_REACHABILITY_SEARCH_H_

#include <vector>

#include "hlo/module.h"
#include "native/dense_index.h"

namespace hlofuzz::native {

// Answers ReachabilityMap's queries with no matrix: linear memory, and time
// that grows with the distance between the two instructions.
//
// The module must be well formed, outlive this, and not change.
class ReachabilitySearch {
 public:
  ReachabilitySearch(const Module& module, ComputationId computation);

  bool IsReachable(InstructionId from, InstructionId to) const;
  bool IsConnected(InstructionId a, InstructionId b) const {
    return IsReachable(a, b) || IsReachable(b, a);
  }
  bool IsPresent(const Module& module, InstructionId id) const {
    return &module == module_ && place_[id] != DenseIndex::kAbsent;
  }

 private:
  const Module* module_;
  std::vector<InstructionId> order_;
  DenseIndex place_;
};

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_REACHABILITY_SEARCH_H_
