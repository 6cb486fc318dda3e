// A part of a program, as a program of its own.

#ifndef HLOFUZZ_MODELS_PIECE_H_
#define HLOFUZZ_MODELS_PIECE_H_

#include "absl/container/flat_hash_set.h"
#include "models/samples.h"

namespace hlofuzz::models {

using IdSet = absl::flat_hash_set<InstructionId>;

// A value of the entry, or a sample of one.
struct Part {
  InstructionId id;
  Sample sample = {};
};

struct Piece {
  // It computes `results` from the parameters and the `given` values of a
  // Program's module. Instructions keep their names.
  static Piece Of(const Module& whole, absl::Span<const Part> results,
                  const IdSet& given);
  static Piece Of(const Module& whole, IdSpan results, const IdSet& given);

  Module module;
  // What each parameter stands for.
  std::vector<Part> inputs;
  // Those of the whole program's entry that it computes, in order.
  std::vector<InstructionId> computed;
};

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_PIECE_H_
