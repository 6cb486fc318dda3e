#include "runner/process/messages.h"

#include "triage/reproducer.h"

namespace hlofuzz {

messages::Failure ToMessage(const Failure& failure) {
  messages::Failure message;
  message.set_rule(failure.rule);
  message.set_statement(failure.statement);
  message.set_expected(failure.expected);
  message.set_actual(failure.actual);
  message.set_site(failure.site);
  message.set_log(failure.log);
  message.set_rewritten(failure.rewritten);
  message.set_stage(failure.stage);
  message.set_timeline(failure.timeline);
  message.mutable_element()->Add(failure.element.begin(),
                                 failure.element.end());
  if (failure.narrowed != nullptr) {
    message.set_narrowed(
        WriteReproducer({"any", "any", {}, *failure.narrowed}));
  }
  return message;
}

Failure FromMessage(const messages::Failure& message) {
  Failure failure;
  failure.rule = message.rule();
  failure.statement = message.statement();
  failure.expected = message.expected();
  failure.actual = message.actual();
  failure.site = message.site();
  failure.log = message.log();
  failure.rewritten = message.rewritten();
  failure.stage = message.stage();
  failure.timeline = message.timeline();
  std::ranges::copy(message.element(), failure.element.begin());
  if (auto narrowed = ReadReproducer(message.narrowed(), ""); narrowed.ok()) {
    failure.narrowed =
        std::make_shared<const Case>(std::move(narrowed->test_case));
  }
  return failure;
}

void WriteCounters(const Counters& counters, CountMessages& counts) {
  for (const auto& [key, amount] : counters) {
    messages::Count& count = *counts.Add();
    count.set_table(key[0]);
    count.set_row(key[1]);
    count.set_column(key[2]);
    count.set_amount(amount);
  }
}

Counters CountersOf(const CountMessages& counts) {
  Counters counters;
  for (const messages::Count& count : counts)
    counters[{count.table(), count.row(), count.column()}] += count.amount();
  return counters;
}

void WriteOutcome(const Outcome& outcome, messages::Reply& reply) {
  WriteCounters(outcome.counters, *reply.mutable_counts());
  reply.set_status_code(static_cast<int>(outcome.status().code()));
  reply.set_error(std::string(outcome.status().message()));
  if (const Failure* failure = outcome.failure())
    *reply.mutable_failure() = ToMessage(*failure);
  for (const auto& [rule, reason] : outcome.unjudged) {
    messages::Unjudged& part = *reply.add_unjudged();
    part.set_rule(rule);
    part.set_reason(reason);
  }
}

Outcome OutcomeOf(const messages::Reply& reply) {
  Outcome outcome =
      reply.has_failure() ? FromMessage(reply.failure()) : kPassed;
  if (reply.status_code() != 0)
    outcome = absl::Status(static_cast<absl::StatusCode>(reply.status_code()),
                           reply.error());
  outcome.counters = CountersOf(reply.counts());
  for (const messages::Unjudged& part : reply.unjudged())
    outcome.unjudged.push_back({part.rule(), part.reason()});
  return outcome;
}

}  // namespace hlofuzz
