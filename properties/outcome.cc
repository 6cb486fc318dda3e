#include "properties/outcome.h"

#include <algorithm>

#include "base/fatal_message.h"
#include "base/text.h"
#include "properties/deaths.h"

namespace hlofuzz {

Failure::Failure(const Rule& broken, std::string expected_result,
                 const absl::Status& error)
    : Failure(broken, std::move(expected_result), OneLine(error.ToString())) {
  site = SiteOfCheck(error.message());
  if (site.empty()) site = absl::StatusCodeToString(error.code());
}

Outcome::Kind Outcome::kind() const {
  if (const Failure* found = failure())
    return IsDeath(*found) ? Kind::kDied : Kind::kFailed;
  return ok() && unjudged.empty() ? Kind::kPassed : Kind::kSkipped;
}

bool Outcome::Passes(absl::string_view rule) const {
  return ok() && failure() == nullptr &&
         (rule.empty()
              ? unjudged.empty()
              : std::ranges::count(unjudged, rule, &Unjudged::rule) == 0);
}

std::string Outcome::SkipReason() const {
  if (!ok()) return std::string(status().message());
  return unjudged.empty() ? "" : unjudged[0].reason;
}

absl::Status RequireAnswer(const absl::Status& answer) {
  using enum absl::StatusCode;
  constexpr absl::StatusCode kNoAnswers[] = {
      kAborted,     kCancelled,     kDeadlineExceeded, kResourceExhausted,
      kUnavailable, kUnimplemented, kUnknown};
  if (std::ranges::count(kNoAnswers, answer.code()) == 0)
    return absl::OkStatus();
  return Skip("the subject gave no answer: ", OneLine(answer.ToString(), 200));
}

}  // namespace hlofuzz
