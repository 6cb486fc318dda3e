// What a front end such as JAX does with a whole model: it hands over StableHLO
// and arrays of any size.

#ifndef HLOFUZZ_SUBJECT_FRONT_END_H_
#define HLOFUZZ_SUBJECT_FRONT_END_H_

#include <memory>

#include "absl/time/time.h"
#include "base/status.h"
#include "hlo/packed_array.h"
#include "subject/compiler.h"
#include "subject/costs.h"
#include "subject/partitioner.h"

namespace hlofuzz {

struct RunOptions {
  // On a mesh, only its flags count.
  CompileOptions compile;
  // As in PartitionOptions.
  Dimensions shardy_mesh;
  // If the module was made from StableHLO, this may be compiled in its place.
  absl::string_view stablehlo;
};

// An array that a program has computed.
struct Computed {
  PackedArray array;
  // On a mesh: another replica, if one differs.
  std::optional<PackedArray> replica = std::nullopt;
  // As in HLO text. Empty on one device.
  std::string sharding = {};
};

class LoadedProgram {
 public:
  virtual ~LoadedProgram() = default;

  // The first call compiles it. An error is the subject's own.
  virtual absl::StatusOr<std::vector<Computed>> Run(
      absl::Span<const PackedArray> arguments) const = 0;

  // These compile it anew, in a fresh process. `arguments` is a file of
  // hlo/packed_array.h; without one, the program isn't called. Compiling and
  // calling are each repeated for at least `time`.
  virtual absl::StatusOr<Costs> Measure(const std::string& /*arguments*/,
                                        absl::Duration /*time*/) const {
    return Skip("the subject cannot measure a program");
  }
  virtual absl::StatusOr<Profile> Trace(
      const std::string& /*arguments*/) const {
    return Skip("the subject has no profiler");
  }
};

// Its functions throw a DriverDeath, as a hang once the deadline has passed.
class FrontEnd {
 public:
  virtual ~FrontEnd() = default;

  virtual void SetDeadline(absl::Time deadline) const = 0;
  // Of text or bytecode. Errors start with `source` and the place.
  virtual absl::StatusOr<Module> ReadStableHlo(
      absl::string_view content, const std::string& source) const = 0;
  // Errors start with `path`, and name the array that doesn't fit.
  virtual absl::StatusOr<std::vector<PackedArray>> ReadNpz(
      const std::string& path, absl::Span<const ArrayShape> shapes) const = 0;
  // A Skip if no front end could send it the module.
  virtual absl::StatusOr<std::unique_ptr<LoadedProgram>> Load(
      const Module& module, const RunOptions& options) const = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_FRONT_END_H_
