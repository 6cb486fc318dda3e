// Runs a scheduled program on symbols, and lists what it reads and writes.
//
// A value is named by the position that defines it. An instruction either
// writes a value, or passes on an operand's. Where control flow meets, a new
// value, a join, takes over from whichever value arrives: that costs nothing at
// run time, so both must lie in one place. A loop's body is run once, and every
// branch is run, each from the state before the conditional.

#ifndef HLOFUZZ_REFERENCE_MEMORY_TRACE_H_
#define HLOFUZZ_REFERENCE_MEMORY_TRACE_H_

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "hlo/memory/positions.h"

namespace hlofuzz::reference {

// Each instruction takes three ticks. A caller's come after its callees'.
struct Tick {
  enum Phase { kBefore, kDuring, kAfter };
  // The instruction's place in the run.
  int time = 0;
  Phase phase = kBefore;

  auto operator<=>(const Tick&) const = default;
};

struct Access {
  enum class Kind {
    kWrite,
    kRead,      // `other` is the operand's position.
    kHandOver,  // To the join `other`.
    kJoin,      // From here on, the join is wherever it lies.
    kHold,      // An asynchronous operation starts on its memory.
    kRelease,   // It is done. `other` numbers the pair of these two.
    kKeep,      // A constant, or an argument that isn't donated, at the end.
  };
  Kind kind;
  Position value;
  Tick tick;
  // kNoId for the program's caller.
  InstructionId by;
  int32_t other = kNoPosition;
};

// From a value's birth to its last use. It includes no kKeep.
struct Lifetime {
  Tick first;
  Tick last;
  bool exists = false;
};

struct Trace {
  Positions positions;
  // For each position, its value. kNoPosition where nothing runs, and inside
  // computations that need no planned memory, such as fusions and reducers.
  std::vector<Position> values = {};
  // What may arrive at each join.
  absl::flat_hash_map<Position, absl::InlinedVector<Position, 2>> joins = {};
  // Without those of joins that are never read.
  std::vector<Access> accesses = {};
  // The instructions by their times.
  std::vector<InstructionId> order = {};

  // By value.
  std::vector<Lifetime> Lifetimes() const;
  // The written values that may be found at a position, sorted.
  std::vector<Position> Reaching(Position position) const;
  // For each value, the earliest one that always has the same bytes, as a
  // copy's operand does.
  std::vector<Position> Originals(const Module& module) const;
};

// `module` must outlive the trace. A Skip if a computation that needs memory
// has several callers, or if shapes don't fit their operations.
absl::StatusOr<Trace> TraceOf(const Module& module, const Sequences& sequences);

// An order of every computation that its edges allow. The seed 0 keeps the
// listed one where it can.
Sequences OrderOf(const Module& module, uint64_t seed);

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_MEMORY_TRACE_H_
