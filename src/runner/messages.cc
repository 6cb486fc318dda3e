#include "runner/messages.h"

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
  if (auto narrowed = ReadReproducer(message.narrowed(), ""); narrowed.ok()) {
    failure.narrowed =
        std::make_shared<const Case>(std::move(narrowed->test_case));
  }
  return failure;
}

}  // namespace hlofuzz
