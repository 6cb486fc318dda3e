#include "runner/campaign/shard.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/text.h"

namespace hlofuzz {

std::optional<Shard> Shard::Parse(absl::string_view text) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('/', 1));
  Shard shard;
  if (!absl::SimpleAtoi(parts.first, &shard.number) ||
      !absl::SimpleAtoi(parts.second, &shard.count) || shard.count < 1 ||
      shard.count > kMostShards || shard.number < 0 ||
      shard.number > shard.count) {
    return std::nullopt;
  }
  if (shard.number == 0) shard.number = shard.count;
  return shard;
}

std::string Shard::text() const { return absl::StrCat(number, "/", count); }

// Each shard gets one of every `count` cases. A fixed one would give it the
// same few properties each time round.
int64_t Shard::CaseAt(int64_t nth) const {
  return nth * count +
         static_cast<int64_t>((StableHash("", nth) % count + number) % count);
}

int64_t Shard::ShareOf(int64_t cases) const {
  const int64_t whole_groups = cases / count;
  // The group after the last whole one may pass the largest number.
  if (whole_groups == INT64_MAX / count) return whole_groups;
  return whole_groups + (CaseAt(whole_groups) < cases);
}

}  // namespace hlofuzz
