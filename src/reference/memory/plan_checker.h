// Checks a memory plan without redoing it. The program's trace is played in a
// simulated memory, and every read must find the value that the program means.

#ifndef HLOFUZZ_REFERENCE_MEMORY_PLAN_CHECKER_H_
#define HLOFUZZ_REFERENCE_MEMORY_PLAN_CHECKER_H_

#include <optional>
#include <set>
#include <string>

#include "hlo/memory/plan.h"
#include "hlo/memory/timeline.h"
#include "reference/memory/trace.h"

namespace hlofuzz::reference {

struct PlanFault {
  enum class Kind {
    kOverwritten,   // A value, before its last read.
    kElsewhere,     // A read looks where the value never was.
    kChangesInput,  // A constant, or an argument that isn't donated.
    kBadSlice,      // Missing, too small, misaligned or out of its allocation.
    kBadResult,     // The caller cannot take it, or not where it was promised.
  };
  Kind kind;
  std::string expected;
  std::string actual;
  // Those that show it.
  std::set<int64_t> allocations = {};
  // These two are for an overwritten value.
  Timeline timeline = {};
  std::string opcode_of_writer = {};
};

struct PlanReport {
  std::optional<PlanFault> fault;
  int64_t checked_reads = 0;
  // Those of values that an incomplete plan leaves out.
  int64_t unchecked_reads = 0;
};

PlanReport CheckPlan(const Module& module, const Trace& trace,
                     const MemoryPlan& plan);

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_MEMORY_PLAN_CHECKER_H_
