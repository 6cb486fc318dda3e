#ifndef HLOFUZZ_RUNNER_PROCESS_MESSAGES_H_
#define HLOFUZZ_RUNNER_PROCESS_MESSAGES_H_

#include "properties/property.h"
#include "runner/process/messages.pb.h"

namespace hlofuzz {

messages::Failure ToMessage(const Failure& failure);
Failure FromMessage(const messages::Failure& message);

using CountMessages = google::protobuf::RepeatedPtrField<messages::Count>;
void WriteCounters(const Counters& counters, CountMessages& counts);
Counters CountersOf(const CountMessages& counts);

void WriteOutcome(const Outcome& outcome, messages::Reply& reply);
Outcome OutcomeOf(const messages::Reply& reply);

// Both ends are this program, so the bytes always parse.
template <typename Message>
Message Parsed(absl::string_view bytes) {
  Message message;
  message.ParseFromArray(bytes.data(), bytes.size());
  return message;
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_PROCESS_MESSAGES_H_
