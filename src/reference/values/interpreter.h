// The reference for values, written from XLA's operation semantics and the
// StableHLO specification. See docs/values.md.

#ifndef HLOFUZZ_REFERENCE_VALUES_INTERPRETER_H_
#define HLOFUZZ_REFERENCE_VALUES_INTERPRETER_H_

#include <set>

#include "absl/status/statusor.h"
#include "hlo/mesh/sharding.h"
#include "reference/values/tensor.h"

namespace hlofuzz::values {

// Passing one is a Skip.
struct Budget {
  // About one for each element that is computed.
  double steps = 5e8;
  // Those that are held at one time. Each takes 64 bytes.
  int64_t elements = int64_t{1} << 25;
  // Of all loops together.
  int64_t iterations = int64_t{1} << 40;
  int call_depth = 200;
};

// An outfeed, or a custom call to kEffectTarget.
struct Effect {
  std::string tag;
  std::vector<Tensor> operands;
};

struct Interpretation {
  // With tuples flattened, and no tokens.
  std::vector<Tensor> results;
  // In the order of the run. Nothing if it is open which ones there are.
  std::optional<std::vector<Effect>> effects = std::vector<Effect>();
  // The opcodes whose results were taken as unspecified, since they aren't
  // interpreted in the form that the module has.
  std::set<std::string> uninterpreted;
  // All that were met on the way, whether they reached a result or not.
  Causes causes;
  // No loop or branch was left out because its choice is unspecified.
  bool has_known_course = true;
  double steps = 0;
  int64_t iterations = 0;
  // For each computation, whether it has run.
  std::vector<bool> has_run = {};
};

// `arguments` has the arrays of the entry's parameters, with tuples flattened.
// Those that it is too short for are unspecified. InvalidArgument names an
// instruction whose shapes or attributes are wrong, or an argument that is.
//
// A program that IsPerDevice gets those arguments on every device, and gives
// the results of one device after another.
absl::StatusOr<Interpretation> Interpret(const Module& module,
                                         absl::Span<const Array> arguments,
                                         const Budget& budget = {});

// The same for arguments that may have bounds. There is one for each parameter,
// of its shape.
absl::StatusOr<Interpretation> InterpretOnTensors(const Module& module,
                                                  std::vector<Tensor> arguments,
                                                  const Budget& budget = {});

// What a partitioner has made. Each device gets its shards of the arguments.
// The results are those of one device after another.
absl::StatusOr<Interpretation> InterpretPartitioned(
    const Module& module, absl::Span<const Array> arguments,
    absl::Span<const Sharding> shardings, const Budget& budget = {});

// One instruction alone, on the arrays of its operands.
absl::StatusOr<Interpretation> InterpretInstruction(
    const Module& module, InstructionId id, absl::Span<const Array> operands,
    const Budget& budget = {});

// Whether the limit that a run has passed is that on iterations.
bool LoopsTooLong(const absl::Status& status);

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_INTERPRETER_H_
