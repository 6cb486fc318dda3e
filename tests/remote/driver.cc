// The process behind the subjects of subject.cc. It reads HLO text, and answers
// "+" and the module or "-" and the error. Its one argument names a fault,
// which most often strikes on a module that has a fusion.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/channel.h"
#include "base/files.h"
#include "hlo/text/format.h"

namespace hlofuzz {
namespace {

void Misbehave(absl::string_view fault) {
  if (absl::StartsWith(fault, "half-")) {
    constexpr uint64_t kSize = 100;
    WriteAll(STDIN_FILENO,
             {reinterpret_cast<const char*>(&kSize), sizeof kSize});
    WriteAll(STDIN_FILENO, "-no such");
  }
  if (fault == "crashes") {
    std::fputs("12:00: F dir/remote.cc:7] Check failed: no_fusions\n", stderr);
    std::abort();
  }
  if (fault == "half-exits") std::exit(0);
  while (fault == "half-stalls" || fault == "sleeps") pause();
  while (fault == "spins") getppid();
  std::vector<std::string> hoard;
  while (fault == "hoards") hoard.emplace_back(1 << 24, 'x');
}

// As a runtime does: more time and address space than a case may have.
void StartSlowly() {
  if (mmap(nullptr, size_t{64} << 30, PROT_NONE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) == MAP_FAILED)
    std::abort();
  while (std::clock() < CLOCKS_PER_SEC / 2) getppid();
}

int Serve(absl::string_view fault) {
  if (const char* starts = std::getenv("REMOTE_STARTS"))
    std::ofstream(starts, std::ios::app) << getpid() << "\n";
  if (fault == "never-starts") {
    std::fputs("no such library\n", stderr);
    return 1;
  }
  if (fault == "starts-slowly") StartSlowly();
  SendMessage(STDIN_FILENO, "ready");
  AnswerRequests(STDIN_FILENO, [&](absl::string_view text) {
    const bool has_fusion = absl::StrContains(text, " fusion(");
    if (has_fusion) Misbehave(fault);
    if (has_fusion && fault == "refuses") return std::string("-no fusions");
    const absl::StatusOr<Module> module = ReadText(text);
    return module.ok() ? "+" + WriteText(*module)
                       : absl::StrCat("-", module.status().message());
  });
  return 0;
}

}  // namespace
}  // namespace hlofuzz

int main(int argc, char** argv) {
  return argc == 2 ? hlofuzz::Serve(argv[1]) : 2;
}
