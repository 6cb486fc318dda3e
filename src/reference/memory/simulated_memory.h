// Memory that holds labels in place of bytes, and knows what overwrote each.

#ifndef HLOFUZZ_REFERENCE_MEMORY_SIMULATED_MEMORY_H_
#define HLOFUZZ_REFERENCE_MEMORY_SIMULATED_MEMORY_H_

#include <cstdint>
#include <map>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "hlo/memory/plan.h"

namespace hlofuzz::reference {

class SimulatedMemory {
 public:
  using Label = int32_t;

  // The bytes stand for this too.
  void Mark(const BufferSlice& slice, Label label);
  // They stand for this alone. Returns what any of them stood for before.
  std::vector<Label> Overwrite(const BufferSlice& slice, Label label);

 private:
  using Address = std::pair<int64_t, int64_t>;
  // Each run of bytes goes on to the next. Those before the first are unused.
  using Runs = std::map<Address, absl::InlinedVector<Label, 1>>;

  // The run that starts at the address, which is made if need be.
  Runs::iterator SplitAt(Address address);

  Runs runs_;
};

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_MEMORY_SIMULATED_MEMORY_H_
