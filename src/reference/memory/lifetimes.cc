// What a trace says of each value.

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "reference/memory/trace.h"

namespace hlofuzz::reference {

std::vector<Lifetime> Trace::Lifetimes() const {
  using enum Access::Kind;
  std::vector<Lifetime> lifetimes(positions.size());
  for (const Access& access : accesses) {
    Lifetime& lifetime = lifetimes[access.value];
    if (access.kind == kWrite || access.kind == kJoin) {
      lifetime = {access.tick, access.tick, true};
    } else if (access.kind != kKeep) {
      lifetime.last = std::max(lifetime.last, access.tick);
    }
  }
  return lifetimes;
}

std::vector<Position> Trace::Reaching(Position position) const {
  std::vector<Position> written, pending = {values[position]};
  absl::flat_hash_set<Position> seen;
  while (!pending.empty()) {
    const Position value = pending.back();
    pending.pop_back();
    if (!seen.insert(value).second) continue;
    if (const auto join = joins.find(value); join != joins.end()) {
      pending.insert(pending.end(), join->second.begin(), join->second.end());
    } else {
      written.push_back(value);
    }
  }
  std::ranges::sort(written);
  return written;
}

}  // namespace hlofuzz::reference
