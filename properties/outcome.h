// How a check ends: passed, skipped, failed or died.

#ifndef HLOFUZZ_PROPERTIES_OUTCOME_H_
#define HLOFUZZ_PROPERTIES_OUTCOME_H_

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/status.h"
#include "hlo/step.h"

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
  // the causes of wrong values, which have no site. An opcode that is computed
  // wrongly is both this and the site.
  std::string rewritten;
  // The pass to blame, if there is one. `site` then starts with it.
  std::string stage;
  // Of a wrong value: the set of arguments, the result and the position in it.
  std::array<int64_t, 3> element = {};
  // Of an overwritten value: see hlo/memory/timeline.h.
  std::string timeline;
};

// Nothing if every rule held.
using Verdict = std::optional<Failure>;
inline const Verdict kPassed = std::nullopt;

#define HLOFUZZ_RETURN_IF_FAILED(expression)              \
  do {                                                    \
    if (Verdict verdict_ = (expression)) return verdict_; \
  } while (false)

// What a check counts, by table, row and column. See Component::tables.
using Counters = std::map<std::array<std::string, 3>, int64_t>;

inline int64_t CountOf(const Counters& counters,
                       const Counters::key_type& key) {
  const auto found = counters.find(key);
  return found == counters.end() ? 0 : found->second;
}

// A verdict, or else an error that is no fault of the subject's: a Skip, or
// steps that don't apply.
class Outcome : public absl::StatusOr<Verdict> {
 public:
  enum class Kind { kPassed, kSkipped, kFailed, kDied };

  // A part of the check that was left out, while the rest went on.
  struct Unjudged {
    // Empty if it isn't one rule's, but a part of the module.
    std::string rule;
    std::string reason;
  };

  using StatusOr::StatusOr;
  Outcome() = default;
  // NOLINTNEXTLINE(google-explicit-constructor)
  Outcome(absl::StatusOr<Verdict> verdict) : StatusOr(std::move(verdict)) {}

  // It has passed only if all of it was judged.
  Kind kind() const;
  // Null unless it failed or died.
  const Failure* failure() const { return ok() && **this ? &***this : nullptr; }
  // Whether nothing failed, and this rule was among those that were judged.
  bool Passes(absl::string_view rule) const;
  // For a case that was skipped, wholly or in part.
  std::string SkipReason() const;

  std::vector<Unjudged> unjudged;
  Counters counters;
};

// A subject may be right to refuse a case. But some errors say that it never
// looked at it, and for those this gives a Skip.
absl::Status RequireAnswer(const absl::Status& answer);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_OUTCOME_H_
