// The remover verifies each region, hands it to the normalizer once, and takes
// out every domain of its kind while changing nothing else.

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "generators/domains/features.h"
#include "generators/domains/small_cases.h"
#include "generators/domains/steps.h"
#include "generators/graphs/threads.h"
#include "properties/domains/export.h"
#include "properties/domains/regions.h"
#include "properties/domains/removal.h"
#include "properties/session.h"

namespace hlofuzz {
namespace {

constexpr Rule kWrongMetadata = {"normalizer-gets-wrong-metadata",
                                 "the normalizer gets its region's metadata"};
constexpr Rule kErrorLost = {"normalizer-error-lost",
                             "the normalizer's error is the pass's error"};

void AddDomainRemoveSteps(Case& test_case, Sampler& sampler) {
  AddKindStep(test_case, sampler);
  if (sampler.Takes(feature::kFailingNormalizer)) {
    test_case.steps.push_back(
        {verb::kFailNormalizer, {absl::StrCat(sampler.DrawCount(6))}});
  }
  AddThreadChoice(test_case, sampler);
}

Verdict CheckMetadata(const Module& module, const Region& region,
                      const std::optional<std::string>& given) {
  const std::set<std::string> shown = reference::MetadataShown(module, region);
  if (given ? !shown.empty() && absl::EndsWith(*shown.begin(),
                                               " " + CanonicalMetadata(*given))
            : shown.empty()) {
    return kPassed;
  }
  return Failure(kWrongMetadata,
                 absl::StrCat(shown.empty() ? "none" : *shown.begin(), " for ",
                              DescribeRegion(module, region)),
                 given.value_or("none"));
}

Verdict CheckResult(absl::string_view run, bool expected,
                    const absl::StatusOr<bool>& result) {
  if (!result.ok()) return Failure(kRemovalFails, "success", result.status());
  if (*result == expected) return kPassed;
  return Failure(kWrongResult,
                 absl::StrCat(run, " returns ", expected ? "true" : "false"),
                 *result ? "true" : "false");
}

Outcome CheckDomainRemove(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(
      AllowOnly(test_case,
                {verb::kDomainKind, verb::kFailNormalizer, Verb::kOnlyThread}));
  size_t failing_call = 0;
  if (!absl::SimpleAtoi(test_case.Setting(verb::kFailNormalizer, "0"),
                        &failing_call)) {
    return Invalid("fail-normalizer takes the number of a call");
  }
  const Module& module = test_case.module;
  const std::string kind = KindOf(test_case);
  HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded,
                           subject.Need<Graphs>().Load(module));
  if (!SelectThreads(test_case, *loaded)) return Skip(kNoThreads);

  const absl::Status planted = absl::DataLossError("the normalizer's error");
  std::vector<Region> seen;
  std::vector<std::optional<std::string>> metadata;
  const absl::StatusOr<bool> result = loaded->RemoveDomains(
      kind, [&](const Region& region, std::optional<absl::string_view> given) {
        seen.push_back(region);
        metadata.emplace_back(given);
        return seen.size() == failing_call ? planted : absl::OkStatus();
      });

  const reference::IdSet domains = DomainsInScope(test_case);
  std::vector<Region> regions = RegionsInScope(test_case, domains);
  if (const auto mismatch = FindMismatch(module, regions)) {
    HLOFUZZ_RETURN_IF_ERROR(RequireAnswer(result.status()));
    if (!result.ok()) return kPassed;
    return Verdict(
        Failure(kAcceptsMismatch, *mismatch, "the remover succeeds"));
  }
  if (failing_call > 0 && seen.size() >= failing_call) {
    if (result.status().code() == planted.code()) return kPassed;
    return Verdict(Failure(kErrorLost, planted.ToString(), result.status()));
  }
  if (!result.ok()) return CheckResult("the pass", true, result);
  HLOFUZZ_RETURN_IF_FAILED(CompareRegions(module, std::move(regions), seen));
  for (size_t i = 0; i < seen.size(); ++i) {
    HLOFUZZ_RETURN_IF_FAILED(CheckMetadata(module, seen[i], metadata[i]));
  }
  HLOFUZZ_RETURN_IF_FAILED(CheckRemoval(module, domains, loaded->Export()));
  HLOFUZZ_RETURN_IF_FAILED(CheckResult("the pass", !domains.empty(), result));
  return CheckResult("a second run", false,
                     loaded->RemoveDomains(kind, [](const Region&, auto) {
                       return absl::OkStatus();
                     }));
}

}  // namespace

extern const Property kDomainRemove = {
    .name = "domain-remove",
    .summary = "the remover takes out one kind of domain and nothing else",
    .add_steps = AddDomainRemoveSteps,
    .check = CheckDomainRemove,
    .needs_domains = true,
    .enumerate = EveryPlacementOfDomains,
    .write_test = WriteDomainRemoveTest};

}  // namespace hlofuzz
