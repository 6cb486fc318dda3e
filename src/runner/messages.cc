#include "runner/messages.h"

namespace hlofuzz {

messages::Failure ToMessage(const Failure& failure) {
  messages::Failure message;
  message.set_rule(failure.rule);
  message.set_statement(failure.statement);
  message.set_expected(failure.expected);
  message.set_actual(failure.actual);
  message.set_site(failure.site);
  message.set_log(failure.log);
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
  return failure;
}

}  // namespace hlofuzz
