// Holds the values that a subject has computed against the reference.

#ifndef HLOFUZZ_MODELS_COMPARISON_H_
#define HLOFUZZ_MODELS_COMPARISON_H_

#include "models/runner.h"

namespace hlofuzz::models {

struct Comparison {
  // Of the first wrong element. Its `element` has the place among the targets.
  Verdict wrong = kPassed;
  // For each target, how many elements were held against bounds that are tight
  // enough to show a wrong one.
  std::vector<int64_t> elements = {};
  // Empty if that is so for most of the sample of every target.
  std::string why_unjudged = {};
  // Those of the entry that the targets come of.
  std::vector<InstructionId> computed = {};
  // The names of the computations that the reference went through.
  std::vector<std::string> called = {};
};

struct Question {
  const Module& module;
  IdSpan targets;
  // The reference starts from these, and from the parameters.
  const IdSet& given;
  // All of those.
  const Values& values;
  // For more, the targets are sampled.
  double steps;
  // XLA may have used a given value before it was rounded to its type.
  bool allows_excess_precision = false;
};

// The sign of a zero doesn't count.
Comparison Compare(const Question& question);

// Runs a program whole, and compares its results. Nothing but its arguments is
// taken on trust, so a failure is a fault of the subject's.
Verdict Probe(Runner& runner, const Invocation& invocation);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_COMPARISON_H_
