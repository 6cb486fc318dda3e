#include "properties/domains/regions.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/str_join.h"
#include "generators/domains/steps.h"
#include "generators/graphs/modules.h"
#include "properties/session.h"

namespace hlofuzz {
namespace {

constexpr Rule kWrongRegions = {
    "wrong-regions",
    "each region is reported once, with its instructions and boundaries"};

auto Lists(const Region& r) {
  return std::tie(r.members, r.instructions, r.entering, r.leaving);
}

void Normalize(std::vector<Region>& regions) {
  for (Region& r : regions) {
    for (auto* list : {&r.members, &r.instructions, &r.entering, &r.leaving}) {
      std::ranges::sort(*list);
    }
  }
  std::ranges::sort(regions, {}, Lists);
}

std::vector<Region> RegionsOn(const Threads& threads, const Module& module,
                              const reference::IdSet& cuts) {
  std::vector<Region> regions;
  for (ComputationId id : module.ComputationIdsOn(threads)) {
    std::ranges::move(reference::Regions(module, id, cuts),
                      std::back_inserter(regions));
  }
  return regions;
}

}  // namespace

void AddKindStep(Case& test_case, Sampler& sampler) {
  static constexpr const char* kKinds[] = {nullptr, nullptr,     nullptr,
                                           nullptr, kSecondKind, kAllKinds};
  if (const char* kind = sampler.Pick(kKinds)) {
    test_case.steps.push_back({verb::kDomainKind, {kind}});
  }
}

std::string KindOf(const Case& test_case) {
  const absl::string_view kind =
      test_case.Setting(verb::kDomainKind, kShardingKind);
  return kind == kAllKinds ? "" : std::string(kind);
}

std::vector<std::string> KindsOf(const Case& test_case) {
  if (KindOf(test_case).empty()) return {};
  if (!test_case.Has(verb::kDomainKind)) return {KindOf(test_case)};
  return test_case.AllSettings(verb::kDomainKind);
}

reference::IdSet DomainsInScope(const Case& test_case) {
  const Module& module = test_case.module;
  reference::IdSet domains =
      reference::DomainsOfKind(module, KindOf(test_case));
  std::erase_if(domains, [&, threads = ThreadsOf(test_case)](InstructionId id) {
    return !RunsOn(module.computations[module[id].parent], threads);
  });
  return domains;
}

std::vector<Region> AllRegions(const Module& module,
                               const reference::IdSet& cuts) {
  return RegionsOn({}, module, cuts);
}

std::vector<Region> RegionsInScope(const Case& test_case,
                                   const reference::IdSet& cuts) {
  return RegionsOn(ThreadsOf(test_case), test_case.module, cuts);
}

std::string DescribeRegion(const Module& module, const Region& region) {
  std::string text =
      absl::StrCat("the region {", DescribeList(module, region.members), "}");
  const auto add = [&](absl::string_view label, IdSpan ids) {
    if (!ids.empty()) absl::StrAppend(&text, label, DescribeList(module, ids));
  };
  if (region.members.size() != region.instructions.size()) {
    absl::StrAppend(&text, " listing {",
                    DescribeList(module, region.instructions), "}");
  }
  add(" entered by ", region.entering);
  add(" left by ", region.leaving);
  return text;
}

std::optional<std::string> FindMismatch(const Module& module,
                                        const std::vector<Region>& regions) {
  for (const Region& region : regions) {
    const auto shown = reference::MetadataShown(module, region);
    if (shown.size() <= 1) continue;
    return absl::StrCat("an error, since ", DescribeRegion(module, region),
                        " is shown ", absl::StrJoin(shown, " and "));
  }
  return std::nullopt;
}

std::optional<std::string> FindMismatchOfKinds(
    const Case& test_case, const std::vector<std::string>& kinds) {
  const Module& module = test_case.module;
  std::set<absl::string_view> checked(kinds.begin(), kinds.end());
  for (InstructionId id : reference::DomainsOfKind(module, "")) {
    if (kinds.empty()) checked.insert(SidesOf(module[id]).kind);
  }
  for (absl::string_view kind : checked) {
    auto mismatch = FindMismatch(
        module,
        RegionsInScope(test_case, reference::DomainsOfKind(module, kind)));
    if (mismatch) return mismatch;
  }
  return std::nullopt;
}

Verdict CompareRegions(const Module& module, std::vector<Region> expected,
                       std::vector<Region> actual) {
  Normalize(expected);
  Normalize(actual);
  const auto only_in = [&](const auto& these, const auto& those) {
    std::vector<Region> rest;
    std::ranges::set_difference(these, those, std::back_inserter(rest), {},
                                Lists, Lists);
    return rest.empty() ? "" : DescribeRegion(module, rest[0]);
  };
  const std::string missing = only_in(expected, actual);
  const std::string extra = only_in(actual, expected);
  if (missing.empty() && extra.empty()) return kPassed;
  return Failure(kWrongRegions, missing.empty() ? "no further region" : missing,
                 extra.empty() ? "no such region" : extra);
}

}  // namespace hlofuzz
