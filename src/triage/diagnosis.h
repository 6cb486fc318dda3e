// Tells failures apart, and known defects from new ones.

#ifndef HLOFUZZ_TRIAGE_DIAGNOSIS_H_
#define HLOFUZZ_TRIAGE_DIAGNOSIS_H_

#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "properties/component.h"
#include "properties/deaths.h"
#include "properties/property.h"
#include "triage/known.h"

namespace hlofuzz {

struct Target {
  const Subject* subject;
  const Property* property;

  // For example "xla-proto-load".
  std::string name() const { return subject->name() + "-" + property->name; }
};

// Each property, on each subject that it applies to.
std::vector<Target> TargetsOf(const std::vector<const Subject*>& subjects,
                              const std::vector<const Property*>& properties);

inline Outcome RunProperty(const Target& target, const Case& test_case) {
  return CatchDriverDeath(
      [&] { return target.property->check(*target.subject, test_case); });
}

// Names the user's own passes or commands that a case runs. Empty for none.
std::string UsersCodeIn(const Component& component, const Case& test_case);

// The same for every failure of one rule at one site of a component. It holds
// no names, ids or addresses, and serves as a file name.
std::string Signature(const Target& target, const Failure& failure);

struct Diagnosis {
  // The defect's id if one explains the failure, or else its signature.
  std::string id;
  const KnownDefect* defect = nullptr;
  Failure failure;
  // Set if triggers of other defects had to go to show the failure on its own,
  // or if the property could narrow the case down.
  std::optional<Case> isolated;

  // `id`, and for a reduced case the opcodes that a pass rewrote.
  std::string FindingId() const;
  // Then the process that ran the case must run no other.
  bool HasDamagedProcess(const Target& target) const;
};

// A failure is known only if it is a listed symptom of a defect, and the case
// passes without that defect's trigger. While the case still fails, the same
// question is asked of what is left.
//
// With an overlay, `on_release` runs a case without it, and must fail in the
// same way, or with any symptom of a defect that corrupts memory.
Diagnosis Diagnose(absl::Span<const KnownDefect> known, const Target& target,
                   const Case& test_case, Failure failure,
                   absl::FunctionRef<Outcome(const Case&)> run,
                   const CaseRunner& on_release = nullptr);

// The error for a command that needs a reproducer to fail.
absl::Status WhyItDoesNotFail(const Target& target, const Reproducer& saved,
                              const Outcome& outcome);

}  // namespace hlofuzz

#endif  // HLOFUZZ_TRIAGE_DIAGNOSIS_H_
