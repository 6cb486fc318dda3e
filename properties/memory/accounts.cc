#include "properties/memory/accounts.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace hlofuzz {

namespace {

constexpr Rule kWrongAccount = {
    "wrong-account",
    "a plan's queries, text, proto and statistics all tell the same plan"};

std::set<std::string> StatementsOf(const MemoryPlan& plan) {
  std::set<std::string> statements;
  for (const auto& [number, allocation] : plan.allocations)
    statements.insert(
        absl::StrCat("allocation ", number, " has ", allocation.size, " bytes",
                     allocation.is_live_out ? " and lives out" : ""));
  for (const auto& [name, index, slice] : plan.placements)
    statements.insert(absl::StrCat(
        name, "{", absl::StrJoin(index, ","), "} has ", slice.size,
        " bytes at ", slice.offset, " of allocation ", slice.allocation));
  return statements;
}

}  // namespace

Verdict CompareAccounts(const PlannedModule& planned) {
  if (!planned.reported_bytes && planned.accounts.empty()) return kPassed;
  const std::set<std::string> meant = StatementsOf(planned.plan);
  for (const auto& [name, account] : planned.accounts) {
    const std::set<std::string> told = StatementsOf(account);
    if (told == meant) continue;
    const auto [expected, actual] = std::ranges::mismatch(meant, told);
    Failure failure(
        kWrongAccount, expected == meant.end() ? "nothing more" : *expected,
        absl::StrCat("by ", name, ", ",
                     actual == told.end() ? "that is missing" : *actual));
    failure.site = name;
    return failure;
  }
  std::pair<int64_t, int64_t> bytes;
  for (const auto& [number, allocation] : planned.plan.allocations) {
    bytes.first += allocation.size;
    bytes.second += allocation.is_live_out ? allocation.size : 0;
  }
  if (planned.reported_bytes.value_or(bytes) == bytes) return kPassed;
  const auto describe = [](const std::pair<int64_t, int64_t>& sums) {
    return absl::StrCat(sums.first, " bytes, of which ", sums.second,
                        " live out");
  };
  return Failure(kWrongAccount, describe(bytes),
                 "by its statistics, " + describe(*planned.reported_bytes));
}

}  // namespace hlofuzz
