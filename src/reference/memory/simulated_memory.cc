#include "reference/memory/simulated_memory.h"

namespace hlofuzz::reference {

SimulatedMemory::Runs::iterator SimulatedMemory::SplitAt(Address address) {
  const auto [run, is_new] = runs_.try_emplace(address);
  if (is_new && run != runs_.begin()) run->second = std::prev(run)->second;
  return run;
}

void SimulatedMemory::Mark(const BufferSlice& slice, Label label) {
  const auto end = SplitAt({slice.allocation, slice.end()});
  for (auto run = SplitAt({slice.allocation, slice.offset}); run != end; ++run)
    run->second.push_back(label);
}

std::vector<SimulatedMemory::Label> SimulatedMemory::Overwrite(
    const BufferSlice& slice, Label label) {
  if (slice.size == 0) return {};
  const auto end = SplitAt({slice.allocation, slice.end()}),
             first = SplitAt({slice.allocation, slice.offset});
  std::vector<Label> lost;
  for (auto run = first; run != end; ++run)
    lost.insert(lost.end(), run->second.begin(), run->second.end());
  runs_.erase(std::next(first), end);
  first->second = {label};
  return lost;
}

}  // namespace hlofuzz::reference
