#ifndef HLOFUZZ_PROPERTIES_PROPERTY_H_
#define HLOFUZZ_PROPERTIES_PROPERTY_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/status.h"
#include "generators/mutation/mutators.h"
#include "generators/policy.h"
#include "hlo/step.h"
#include "subject/subject.h"

namespace hlofuzz {

struct Rule {
  const char* id;
  const char* statement;
};

// How a subject broke a rule.
struct Failure {
  Failure() = default;
  Failure(const Rule& broken, std::string expected_result,
          std::string actual_result)
      : rule(broken.id),
        statement(broken.statement),
        expected(std::move(expected_result)),
        actual(std::move(actual_result)) {}
  // For an error that the subject should not have returned.
  Failure(const Rule& broken, std::string expected_result,
          const absl::Status& error);

  std::string rule;
  std::string statement;
  std::string expected;
  std::string actual;
  // Where in the subject's code it failed, if that shows. Unlike `actual`, it
  // is the same for every case that fails there.
  std::string site;
  std::string log;  // What a subject that died had printed.
  // The part of the case that is to blame, with nothing left to draw; or null.
  std::shared_ptr<const Case> narrowed;
  // The opcodes that a pass rewrote. Once a case is reduced, they tell apart
  // the causes of wrong values, which have no site.
  std::string rewritten;
};

// Nothing if every rule held.
using Verdict = std::optional<Failure>;
// An error is no fault of the subject's: the case's steps don't apply.
using Outcome = absl::StatusOr<Verdict>;
inline const Verdict kPassed = std::nullopt;

#define HLOFUZZ_RETURN_IF_FAILED(expression)              \
  do {                                                    \
    if (Verdict verdict_ = (expression)) return verdict_; \
  } while (false)

struct Property {
  const char* name;  // Starts with its component.
  const char* summary;
  // Draws the steps for a module, which is generated or the user's. Null if the
  // cases are documents.
  void (*add_steps)(Case&, Dice&) = nullptr;
  // Draws nothing: the same case always gives the same outcome.
  Outcome (*check)(const Subject&, const Case&) = nullptr;
  bool needs_domains = false;
  // Null for every subject.
  bool (*applies_to)(const Subject&) = nullptr;
  // Draws a whole case, where the usual modules won't do.
  Case (*generate)(Dice&) = nullptr;
  // Of its documents; null for text.
  Schema (*schema)() = nullptr;
  // If set, a fuzzer's input is the document itself, and otherwise a tape.
  Mutator mutate = nullptr;
  // All its cases on a small graph, for an exhaustive run. Null for none.
  std::vector<Case> (*enumerate)(const Module&) = nullptr;
  // In place of `add_steps`, for one of a family of properties. The module is
  // the user's, or null to generate one.
  Case (*draw)(const Property&, const Module*, bool is_first_round,
               Dice&) = nullptr;
  // Those that it runs, in order; none to draw them.
  absl::Span<const std::string> passes = {};

  absl::string_view component() const;
  bool takes_modules() const { return add_steps != nullptr || draw != nullptr; }
  bool tests_passes() const { return component() == "pass"; }
  bool AppliesTo(const Subject& subject) const {
    return subject.Takes(name) &&
           (applies_to == nullptr || applies_to(subject));
  }
};

inline bool HasTokens(const Subject& subject) {
  return subject.tokens() != nullptr;
}

// For a program that links hlofuzz, before hlofuzz::Main. Returns true, so that
// it can initialise a constant.
bool RegisterProperty(const Property& property);

const std::vector<const Property*>& AllProperties();
const Property* FindProperty(absl::string_view name);

Case GenerateCase(const Property& property, Dice& dice);
// A case on a user's module, with added control edges and domains or as it is.
Case DeriveCase(const Property& property, Module module, bool decorate,
                Dice& dice);

// The case that a fuzzer's input stands for. Any bytes stand for one.
Case DecodeCase(const Property& property, absl::string_view input);
// An input for a fuzzer to start from.
std::string GenerateInput(const Property& property, Dice& dice);

// The file and the start of the condition in a message from one of XLA's
// checks, or an empty text.
std::string SiteOfCheck(absl::string_view message);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROPERTY_H_
