// A subject's sharding propagation and SPMD partitioner, and what follows them.

#ifndef HLOFUZZ_SUBJECT_PARTITIONER_H_
#define HLOFUZZ_SUBJECT_PARTITIONER_H_

#include "base/status.h"
#include "hlo/mesh/sharding.h"
#include "subject/compiler.h"

namespace hlofuzz {

struct PartitionOptions {
  // XLA's, with their values as in XLA_FLAGS.
  std::map<std::string, std::string> flags;
  // The sizes of a mesh's axes, to go in through Shardy; none for GSPMD. A
  // subject without Shardy ignores it.
  Dimensions shardy_mesh;
};

// The shardings that the entry's arrays end up with: one each, or one for all.
// Propagation chooses those that the module leaves open.
struct Placement {
  std::vector<Sharding> arguments;
  std::vector<Sharding> results;
};

// The error for one that is no Sharding.
inline constexpr char kOddPlacement[] =
    "an argument or a result has ended up with no usable sharding";

// XLA's name for the pass.
inline constexpr char kPartitioningStage[] = "spmd-partitioning";

struct Partitioned {
  Placement placement;
  // HLO text: what each device runs.
  std::string text;
};

struct ShardedRuns {
  Placement placement;
  // For each set of arguments: the results of one device after another.
  std::vector<std::vector<Array>> results;
};

// A sharded program that a subject has taken in.
class Partitioning : public Traced {
 public:
  // Stops before code generation.
  virtual absl::StatusOr<Partitioned> Partition() const = 0;

  // The others are only for a subject that has a Compiler too.
  // It takes whole arguments, and gives each device its shards.
  virtual absl::StatusOr<ShardedRuns> Run(
      absl::Span<const std::vector<Array>> /*argument_sets*/) const {
    return Skip("the subject runs no sharded program");
  }
  // The StableHLO text that the compiler gets.
  virtual std::string Source() const { return ""; }
};

class Partitioner {
 public:
  virtual ~Partitioner() = default;
  // A Skip if no front end could send it the module.
  virtual absl::StatusOr<std::unique_ptr<Partitioning>> Take(
      const Module& module, const PartitionOptions& options) const = 0;
};

// For each parameter of the entry, whether the module leaves its sharding open.
std::vector<bool> OpenParameters(const Module& module);
bool HasOpenResult(const Module& module);

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_PARTITIONER_H_
