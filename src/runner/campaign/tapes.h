// RapidCheck as the engine that fills and shrinks tapes.

#ifndef HLOFUZZ_RUNNER_CAMPAIGN_TAPES_H_
#define HLOFUZZ_RUNNER_CAMPAIGN_TAPES_H_

#include <cstdint>
#include <functional>

#include "absl/strings/string_view.h"
#include "generators/tape.h"

namespace hlofuzz {

// An endless tape that depends on these three alone, so a case is the same
// whatever else a run selects, and on every subject.
Tape RandomTape(uint64_t seed, absl::string_view property, int64_t round);

// Deletes spans, then lowers values, for at most `attempts` tries. RapidCheck
// itself takes any failure as progress, so `same_failure` must pin it.
Choices ShrinkTape(Choices choices, int attempts,
                   const std::function<bool(const Choices&)>& same_failure);

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_CAMPAIGN_TAPES_H_
