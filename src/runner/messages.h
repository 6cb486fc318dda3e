#ifndef HLOFUZZ_RUNNER_MESSAGES_H_
#define HLOFUZZ_RUNNER_MESSAGES_H_

#include "properties/property.h"
#include "runner/messages.pb.h"

namespace hlofuzz {

messages::Failure ToMessage(const Failure& failure);
Failure FromMessage(const messages::Failure& message);

// Both ends are this program, so the bytes always parse.
template <typename Message>
Message Parsed(absl::string_view bytes) {
  Message message;
  message.ParseFromArray(bytes.data(), bytes.size());
  return message;
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_MESSAGES_H_
