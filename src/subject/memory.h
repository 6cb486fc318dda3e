// A subject's memory planning: its analyses, and the plan that comes of them.

#ifndef HLOFUZZ_SUBJECT_MEMORY_H_
#define HLOFUZZ_SUBJECT_MEMORY_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/memory/plan.h"
#include "subject/compiler.h"

namespace hlofuzz {

struct ValuePosition {
  InstructionId id;
  ShapeIndex index;
};

struct AnalyzedValue {
  // Where it is defined.
  ValuePosition home;
  // Wherever it may be found.
  std::vector<ValuePosition> positions = {};
  std::vector<InstructionId> users = {};
  bool lives_out = false;
  int64_t bytes = 0;
  // The values of one buffer share their memory.
  int64_t buffer = -1;
  bool buffer_lives_out = false;
  // Its live range, with both ends, or -1 if it has none.
  int64_t start = -1;
  int64_t end = -1;
};

struct LiveRanges {
  // The instructions by their times.
  std::vector<InstructionId> order;
  std::vector<AnalyzedValue> values;
};

struct ScheduleWithPeak {
  Sequences sequences;
  int64_t peak_bytes = 0;
};

inline constexpr char kInputsFirst[] = "+inputs-first";

class Ordering {
 public:
  virtual ~Ordering() = default;
  virtual bool ExecutesBefore(InstructionId a, InstructionId b) const = 0;
  // They are numbered as AnalyzedModule::Aliases lists them.
  virtual bool MayInterfere(size_t a, size_t b) const = 0;
};

// It must outlive what it makes.
class AnalyzedModule {
 public:
  virtual ~AnalyzedModule() = default;
  // "list", "dfs", "bfs" or "post-order". "default" takes the best of those
  // for the module, and "best-of-each" for each computation. "trivial" reports
  // no peak. With kInputsFirst after its name, a scheduler gets a postprocessor
  // that moves the instructions with no predecessor to the front.
  virtual absl::StatusOr<ScheduleWithPeak> Schedule(
      const std::string& scheduler) = 0;
  // In SSA form, a position that several values reach has a value of its own.
  virtual absl::StatusOr<std::vector<AnalyzedValue>> Dataflow(bool is_ssa) = 0;
  // In SSA form, with buffers.
  virtual absl::StatusOr<std::vector<AnalyzedValue>> Aliases() = 0;
  virtual absl::StatusOr<LiveRanges> LiveRangesOf(
      const Sequences& sequences) = 0;
  // With no sequences, only the edges order the instructions.
  virtual absl::StatusOr<std::unique_ptr<Ordering>> NewOrdering(
      const Sequences* sequences) = 0;
};

class MemoryAnalyses {
 public:
  virtual ~MemoryAnalyses() = default;
  // `module` is valid, and outlives the result.
  virtual absl::StatusOr<std::unique_ptr<AnalyzedModule>> Analyze(
      const Module& module) const = 0;
};

struct PlanOptions {
  std::string scheduler = "default";
  bool analyzes_regions = false;
  // Once there is a schedule, more copies are removed, as on a GPU.
  bool removes_copies_late = false;
  // The plan must hold in any order that the edges allow.
  bool is_unordered = false;
  // Only copies are inserted, and each buffer gets an allocation of its own.
  bool skips_assignment = false;
  int64_t alignment = 1;
  // For each allocation of temporary values; 0 for none.
  int64_t heap_limit = 0;
  // So many temporary values get bytes of their own, as for debugging.
  int64_t isolated_values = 0;
};

// Inserts copies, schedules and assigns buffers, and changes nothing else.
class Planner {
 public:
  virtual ~Planner() = default;
  virtual absl::StatusOr<PlannedModule> Plan(
      const Module& module, const PlanOptions& options) const = 0;
};

// The plan that a whole compiler ends with.
class CompiledPlans {
 public:
  virtual ~CompiledPlans() = default;
  // A Skip if it doesn't compile the module.
  virtual absl::StatusOr<PlannedModule> Plan(
      const Module& module, const CompileOptions& options) const = 0;
};

// The subject "dump" stands for whichever compiler wrote a plan that a case
// holds.
struct DumpedPlans {};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_MEMORY_H_
