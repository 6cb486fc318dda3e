// A memory plan, which XLA calls a buffer assignment: where each value lies.

#ifndef HLOFUZZ_HLO_MEMORY_PLAN_H_
#define HLOFUZZ_HLO_MEMORY_PLAN_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hlo/memory/positions.h"

namespace hlofuzz {

// Sizes and offsets stay below this, so that their sums cannot overflow.
inline constexpr int64_t kMostPlannedBytes = int64_t{1} << 60;

struct Allocation {
  int64_t size = 0;
  // The caller may get it back as a result.
  bool is_live_out = false;
};

struct BufferSlice {
  int64_t allocation = -1;
  int64_t offset = 0;
  int64_t size = 0;

  int64_t end() const { return offset + size; }
  bool operator==(const BufferSlice&) const = default;
};

// Of the value that an instruction defines at one node of its shape.
struct ValuePlacement {
  std::string instruction;
  ShapeIndex index;
  BufferSlice slice;
};

struct MemoryPlan {
  // By their numbers.
  std::map<int64_t, Allocation> allocations;
  std::vector<ValuePlacement> placements;
  int64_t alignment = 1;
  // It places every value, and gives each result memory of its own. A dump's
  // plan may leave that to the runtime.
  bool is_complete = false;
};

struct PlannedModule {
  // In the order in which it runs.
  Module module;
  MemoryPlan plan;
  // The same plan as the planner tells it in other ways, such as "its dump".
  std::map<std::string, MemoryPlan> accounts = {};
  // What its statistics say of all allocations, and of those that live out.
  std::optional<std::pair<int64_t, int64_t>> reported_bytes = {};
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_MEMORY_PLAN_H_
