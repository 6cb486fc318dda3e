// The rule: cutting at the domains of one kind leaves regions, each of which
// must be shown the same metadata by all its boundaries.

#ifndef HLOFUZZ_PROPERTIES_DOMAINS_REGIONS_H_
#define HLOFUZZ_PROPERTIES_DOMAINS_REGIONS_H_

#include <string>
#include <vector>

#include "properties/property.h"
#include "reference/domains.h"

namespace hlofuzz {

inline constexpr Rule kAcceptsMismatch = {
    "accepts-inconsistent-domains",
    "a region whose boundaries differ in metadata is an error"};

inline constexpr char kAllKinds[] = "all";

// May choose another kind than "sharding", or all kinds.
void AddKindStep(Case& test_case, Sampler& sampler);
// Empty for all kinds.
std::string KindOf(const Case& test_case);
// The verifier may be given several.
std::vector<std::string> KindsOf(const Case& test_case);
// Those of the case's kind, on its threads.
reference::IdSet DomainsInScope(const Case& test_case);

std::vector<Region> AllRegions(const Module& module,
                               const reference::IdSet& cuts);
// Those of the computations that the case's threads run.
std::vector<Region> RegionsInScope(const Case& test_case,
                                   const reference::IdSet& cuts);

// Describes the first region that is shown different metadata.
std::optional<std::string> FindMismatch(const Module& module,
                                        const std::vector<Region>& regions);

// The same on the case's threads, for each of `kinds` in turn, or with none for
// each kind of the module.
std::optional<std::string> FindMismatchOfKinds(
    const Case& test_case, const std::vector<std::string>& kinds);

// The same regions, in any order.
Verdict CompareRegions(const Module& module, std::vector<Region> expected,
                       std::vector<Region> actual);

std::string DescribeRegion(const Module& module, const Region& region);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_DOMAINS_REGIONS_H_
