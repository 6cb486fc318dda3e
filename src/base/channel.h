// Messages between two processes: a length of 8 bytes, in the order of this
// machine, and then so many bytes.

#ifndef HLOFUZZ_BASE_CHANNEL_H_
#define HLOFUZZ_BASE_CHANNEL_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"

namespace hlofuzz {

// These return false if the other end has closed.
bool SendMessage(int socket, absl::string_view message);
bool ReceiveMessage(int socket, std::string& message);

// The same, where the other end may stall, even halfway through. `keep_waiting`
// is asked every few milliseconds.
bool SendMessage(int socket, absl::string_view message,
                 absl::FunctionRef<bool()> keep_waiting);
bool ReceiveMessage(int socket, std::string& message,
                    absl::FunctionRef<bool()> keep_waiting);

// Until the socket closes. A program that a Worker or a Driver started has it
// as its standard input.
void AnswerRequests(int socket,
                    absl::FunctionRef<std::string(absl::string_view)> answer);

}  // namespace hlofuzz

#endif  // HLOFUZZ_BASE_CHANNEL_H_
