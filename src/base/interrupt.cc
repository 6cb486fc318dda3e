#include "base/interrupt.h"

#include <unistd.h>

#include <csignal>
#include <ctime>

namespace hlofuzz {
namespace {

volatile std::sig_atomic_t interrupted = 0;
volatile std::time_t first_time = 0;

void OnInterrupt(int signal) {
  const std::time_t now = std::time(nullptr);
  if (!interrupted) first_time = now;
  interrupted = 1;
  // Tools such as timeout(1) send one interrupt twice in quick succession.
  if (now > first_time + 1) _exit(128 + signal);
}

}  // namespace

void CatchInterrupts() {
  struct sigaction action = {};
  action.sa_handler = OnInterrupt;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool Interrupted() { return interrupted != 0; }

}  // namespace hlofuzz
