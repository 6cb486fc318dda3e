// The domain verifier succeeds exactly when every region is consistent.

#include "generators/modules.h"
#include "generators/small_cases.h"
#include "generators/threads.h"
#include "properties/checks/regions.h"
#include "properties/checks/session.h"

namespace hlofuzz {
namespace {

constexpr Rule kRejectsConsistent = {"rejects-consistent-domains",
                                     "consistent domains pass the verifier"};

constexpr Rule kReportsChange = {"verifier-reports-change",
                                 "the verifier says that it changed nothing"};

void AddDomainVerifySteps(Case& test_case, Dice& dice) {
  if (dice.Used(Feature::kManyKinds)) {
    test_case.steps.push_back({Verb::kDomainKind, {kAllKinds}});
    return;
  }
  AddKindStep(test_case, dice);
  if (KindOf(test_case) == kSecondKind && dice.Chance(50)) {
    test_case.steps.insert(test_case.steps.begin() + dice.Draw(2),
                           {Verb::kDomainKind, {kShardingKind}});
  }
  AddThreadChoice(test_case, dice);
}

Outcome CheckDomainVerify(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(
      AllowOnly(test_case, {Verb::kDomainKind, Verb::kOnlyThread}));
  const Module& module = test_case.module;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded, subject.Load(module));
  if (!SelectThreads(test_case, *loaded)) return kPassed;

  const std::vector<std::string> given = KindsOf(test_case);
  const std::optional<std::string> mismatch =
      FindMismatchOfKinds(test_case, given);
  const absl::StatusOr<bool> changed = loaded->RunDomainVerifier(given);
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
    .enumerate = EveryPlacementOfDomains};

}  // namespace hlofuzz
