#include "base/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>

namespace hlofuzz {

namespace {

constexpr int kMillisecondsPerLook = 10;
constexpr size_t kLargestChunk = 1 << 20;

bool Forever() { return true; }

// `transfer(done)` moves some more of the bytes without blocking.
template <typename Transfer>
bool TransferAll(pollfd socket, size_t size,
                 absl::FunctionRef<bool()> keep_waiting, Transfer transfer) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = transfer(done);
    if (count > 0) {
      done += count;
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR) ||
               (poll(&socket, 1, kMillisecondsPerLook) <= 0 &&
                !keep_waiting())) {
      return false;
    }
  }
  return true;
}

bool SendBytes(int socket, const void* bytes, size_t size,
               absl::FunctionRef<bool()> keep_waiting) {
  return TransferAll({socket, POLLOUT}, size, keep_waiting, [&](size_t done) {
    return send(socket, static_cast<const char*>(bytes) + done, size - done,
                MSG_NOSIGNAL | MSG_DONTWAIT);
  });
}

bool ReceiveBytes(int socket, void* bytes, size_t size,
                  absl::FunctionRef<bool()> keep_waiting) {
  return TransferAll({socket, POLLIN}, size, keep_waiting, [&](size_t done) {
    return recv(socket, static_cast<char*>(bytes) + done, size - done,
                MSG_DONTWAIT);
  });
}

}  // namespace

bool SendMessage(int socket, absl::string_view message,
                 absl::FunctionRef<bool()> keep_waiting) {
  const uint64_t size = message.size();
  return SendBytes(socket, &size, sizeof size, keep_waiting) &&
         SendBytes(socket, message.data(), size, keep_waiting);
}

bool ReceiveMessage(int socket, std::string& message,
                    absl::FunctionRef<bool()> keep_waiting) {
  uint64_t size = 0;
  if (!ReceiveBytes(socket, &size, sizeof size, keep_waiting)) return false;
  // In chunks, since a process that has gone wrong may announce any length.
  for (message.clear(); message.size() < size;) {
    const size_t start = message.size();
    message.resize(start + std::min<uint64_t>(size - start, kLargestChunk));
    if (!ReceiveBytes(socket, &message[start], message.size() - start,
                      keep_waiting))
      return false;
  }
  return true;
}

bool SendMessage(int socket, absl::string_view message) {
  return SendMessage(socket, message, Forever);
}

bool ReceiveMessage(int socket, std::string& message) {
  return ReceiveMessage(socket, message, Forever);
}

void AnswerRequests(int socket,
                    absl::FunctionRef<std::string(absl::string_view)> answer) {
  for (std::string request; ReceiveMessage(socket, request);) {
    if (!SendMessage(socket, answer(request))) break;
  }
}

}  // namespace hlofuzz
