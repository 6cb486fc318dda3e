// What running a program gives.

#ifndef HLOFUZZ_HLO_EVALUATION_H_
#define HLOFUZZ_HLO_EVALUATION_H_

#include <functional>
#include <string>
#include <vector>

#include "hlo/array.h"

namespace hlofuzz {

// A custom call with this target and a side effect returns its operand.
inline constexpr char kEffectTarget[] = "hlofuzz.effect";

struct Evaluation {
  struct Effect {
    // The configuration of the custom call or outfeed.
    std::string tag;
    // The instruction of the entry that it was part of.
    std::string within;
    std::vector<Array> operands;
  };

  std::vector<Array> results;
  std::vector<Effect> effects;
};

// One instruction that has just been run. Tuples are flattened.
struct Operation {
  absl::string_view opcode;
  // The instruction of the entry that it was part of.
  absl::string_view within;
  std::vector<Array> operands;
  std::vector<Array> results;
  // Of a reduction or a scatter, for each result: the opcode that joins its two
  // values, "second" if the second wins, or nothing for anything else.
  std::vector<absl::string_view> combiners = {};
  // It says that its indices are sorted or unique.
  bool makes_promises = false;
  absl::string_view name = {};
};

// It returns true if it has changed the results, and the run goes on from them.
using Watcher = std::function<bool(Operation&)>;

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_EVALUATION_H_
