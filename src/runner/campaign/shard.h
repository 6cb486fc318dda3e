// One machine's part of a run, which it works out alone.

#ifndef HLOFUZZ_RUNNER_CAMPAIGN_SHARD_H_
#define HLOFUZZ_RUNNER_CAMPAIGN_SHARD_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace hlofuzz {

struct Shard {
  static constexpr int kMostShards = 10'000;

  // Reads "I/N". CI systems count from 0 or from 1, so 0 is the same as N.
  static std::optional<Shard> Parse(absl::string_view text);
  std::string text() const;

  // The whole run's number for this shard's nth case. It rises with `nth`.
  int64_t CaseAt(int64_t nth) const;
  // How many of the whole run's first `cases` are this shard's.
  int64_t ShareOf(int64_t cases) const;

  auto operator<=>(const Shard&) const = default;

  int number = 1;
  int count = 1;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_CAMPAIGN_SHARD_H_
