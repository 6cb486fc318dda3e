#include "base/server.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <tuple>
#include <utility>

namespace hlofuzz {

absl::Status Server::Start(absl::FunctionRef<void(int)> serve) {
  // So that clearing it starts it afresh for the child too.
  if (fcntl(log_.descriptor(), F_SETFL, O_APPEND) != 0)
    return SystemFault("create a log");
  ClearLog();
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
    return SystemFault("create a socket");
  }
  socket_ = sockets[0];
  absl::Status started =
      process_.Fork({-1, log_.descriptor(), log_.descriptor()}, [&] {
        close(socket_);
        // A service manager sends these to every process, and the parent
        // decides.
        std::signal(SIGINT, SIG_IGN);
        std::signal(SIGTERM, SIG_IGN);
        serve(sockets[1]);
      });
  close(sockets[1]);
  return started;
}

absl::Status Server::Start(const std::vector<std::string>& command) {
  return Start([&](int socket) {
    dup2(socket, STDIN_FILENO);
    Exec(command);
  });
}

int Server::Stop() {
  process_.Kill();
  if (socket_ >= 0) close(std::exchange(socket_, -1));
  return process_.wait_status();
}

std::string Server::EndOfLog() const {
  constexpr off_t kMostBytes = 32 << 10;
  const off_t size = lseek(log_.descriptor(), 0, SEEK_END);
  std::string end(std::clamp<off_t>(size, 0, kMostBytes), '\0');
  end.resize(std::max<ssize_t>(
      0, pread(log_.descriptor(), end.data(), end.size(), size - end.size())));
  return end;
}

void Server::ClearLog() const { std::ignore = ftruncate(log_.descriptor(), 0); }

}  // namespace hlofuzz
