#ifndef HLOFUZZ_BASE_SERVER_H_
#define HLOFUZZ_BASE_SERVER_H_

#include <string>
#include <vector>

#include "base/files.h"
#include "base/subprocess.h"

namespace hlofuzz {

// A child process that answers messages on a socket, with its output captured.
class Server {
 public:
  Server() = default;
  ~Server() { Stop(); }

  // A fork of this process, which runs `serve(socket)`.
  absl::Status Start(absl::FunctionRef<void(int)> serve);
  // Another program, with the socket as its standard input.
  absl::Status Start(const std::vector<std::string>& command);
  // Kills it if need be, and returns its wait status.
  int Stop();

  bool running() const { return process_.running(); }
  pid_t pid() const { return process_.pid(); }
  int socket() const { return socket_; }

  std::string EndOfLog() const;
  void ClearLog() const;

 private:
  MemoryFile log_;
  Subprocess process_;
  int socket_ = -1;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_BASE_SERVER_H_
