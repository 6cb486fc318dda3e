// The body of a loop, or the branch that was taken, as a program of its own.

#ifndef HLOFUZZ_MODELS_CONTROL_FLOW_H_
#define HLOFUZZ_MODELS_CONTROL_FLOW_H_

#include "models/runner.h"

namespace hlofuzz::models {

// A program, and the results that it gave as a part of another.
struct Task {
  Invocation invocation;
  std::vector<Computed> results;
  // The loop itself for just this iteration, or the conditional.
  std::optional<Invocation> in_place = std::nullopt;
};

struct Inside {
  // Of a loop: its first, its middle and its last iteration.
  std::vector<Task> tasks;
  // The loop or the conditional alone, if it may itself be at fault.
  std::optional<Invocation> suspect = std::nullopt;
  // The other branches, or the body of a loop that ended at once.
  std::vector<ComputationId> not_run = {};
};

// `targets` are a `while` or a `conditional`, or elements of one. `values` has
// them, and what they need of the `cuts`.
absl::StatusOr<Inside> LookInside(Runner& runner, const Invocation& whole,
                                  IdSpan targets, const IdSet& cuts,
                                  const Values& values);

// What a get-tuple-element takes its value from, or else the instruction
// itself.
InstructionId ProducerOf(const Module& module, InstructionId id);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_CONTROL_FLOW_H_
