// The domain verifier succeeds exactly when every region is consistent.

#include "generators/domains/small_cases.h"
#include "generators/domains/steps.h"
#include "generators/graphs/modules.h"
#include "generators/graphs/threads.h"
#include "properties/domains/export.h"
#include "properties/domains/regions.h"
#include "properties/session.h"

namespace hlofuzz {
namespace {

constexpr Rule kRejectsConsistent = {"rejects-consistent-domains",
                                     "consistent domains pass the verifier"};

constexpr Rule kReportsChange = {"verifier-reports-change",
                                 "the verifier says that it changed nothing"};

void AddDomainVerifySteps(Case& test_case, Sampler& sampler) {
  if (sampler.Used(Feature::kManyKinds)) {
    test_case.steps.push_back({verb::kDomainKind, {kAllKinds}});
    return;
  }
  AddKindStep(test_case, sampler);
  if (KindOf(test_case) == kSecondKind && sampler.Chance(50)) {
    test_case.steps.insert(test_case.steps.begin() + sampler.Draw(2),
                           {verb::kDomainKind, {kShardingKind}});
  }
  AddThreadChoice(test_case, sampler);
}

Outcome CheckDomainVerify(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(
      AllowOnly(test_case, {verb::kDomainKind, Verb::kOnlyThread}));
  const Module& module = test_case.module;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded,
                           subject.Need<Graphs>().Load(module));
  if (!SelectThreads(test_case, *loaded)) return Skip(kNoThreads);

  const std::vector<std::string> given = KindsOf(test_case);
  const std::optional<std::string> mismatch =
      FindMismatchOfKinds(test_case, given);
  const absl::StatusOr<bool> changed = loaded->RunDomainVerifier(given);
  if (mismatch) HLOFUZZ_RETURN_IF_ERROR(RequireAnswer(changed.status()));
  if (changed.ok() == mismatch.has_value()) {
    return mismatch
               ? Failure(kAcceptsMismatch, *mismatch, "the verifier succeeds")
               : Failure(kRejectsConsistent, "success", changed.status());
  }
  if (!changed.value_or(false)) return kPassed;
  return Failure(kReportsChange, "it returns false", "true");
}

}  // namespace

extern const Property kDomainVerify = {
    .name = "domain-verify",
    .summary = "the domain verifier finds exactly the inconsistent regions",
    .add_steps = AddDomainVerifySteps,
    .check = CheckDomainVerify,
    .needs_domains = true,
    .enumerate = EveryPlacementOfDomains,
    .write_test = WriteDomainVerifyTest};

}  // namespace hlofuzz
