// The domain verifier succeeds exactly when every region is consistent.

#include "properties/checks/regions.h"
#include "properties/checks/session.h"

namespace hlofuzz {
namespace {

constexpr Rule kRejectsConsistent = {"rejects-consistent-domains",
                                     "consistent domains pass the verifier"};

Outcome Check(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(test_case, {Verb::kDomainKind}));
  const Module& module = test_case.module;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded, subject.Load(module));

  // Given no kinds, the verifier takes each kind of the module in turn.
  const std::string kind = KindOf(test_case);
  std::set<absl::string_view> kinds;
  for (InstructionId id : reference::DomainsOfKind(module, kind)) {
    kinds.insert(SidesOf(module[id]).kind);
  }
  std::optional<std::string> mismatch;
  for (absl::string_view each : kinds) {
    if (mismatch) break;
    mismatch = FindMismatch(
        module, AllRegions(module, reference::DomainsOfKind(module, each)));
  }
  const absl::Status status = loaded->VerifyDomains(
      kind.empty() ? std::vector<std::string>() : std::vector{kind});
  if (status.ok() != mismatch.has_value()) return kPassed;
  return Verdict(
      mismatch ? Failure(kAcceptsMismatch, *mismatch, "the verifier succeeds")
               : Failure(kRejectsConsistent, "success", status));
}

}  // namespace

extern const Property kDomainVerify = {
    "domain-verify",
    "the domain verifier finds exactly the inconsistent regions", AddKindStep,
    Check, /*needs_domains=*/true};

}  // namespace hlofuzz
