#include <unistd.h>

#include <fstream>

#include "absl/time/clock.h"
#include "base/files.h"
#include "base/folders.h"
#include "base/subprocess.h"
#include "bench/shapes.h"
#include "bench/throughput.h"
#include "hlo/text/format.h"
#include "subject/loader.h"

namespace hlofuzz::bench {
namespace {

constexpr int kCheckedInstructions = 370'000;

// Without the libraries' pages. A page that forks share counts once in all.
int64_t OwnBytesOf(const std::string& process) {
  std::ifstream lines(process + "/smaps_rollup");
  int64_t kilobytes = 0;
  for (std::string word; lines >> word;) {
    if (word == "Pss_Anon:") lines >> kilobytes;
  }
  return kilobytes << 10;
}

int64_t BytesOfTree(pid_t root) {
  int64_t bytes = 0;
  std::vector<pid_t> pids = {root};
  for (size_t i = 0; i < pids.size(); ++i) {
    const std::string process = absl::StrCat("/proc/", pids[i]);
    bytes += OwnBytesOf(process);
    std::ifstream children(
        absl::StrCat(process, "/task/", pids[i], "/children"));
    for (pid_t child = 0; children >> child;) pids.push_back(child);
  }
  return bytes;
}

absl::StatusOr<Effort> Watch(Subprocess& process) {
  const absl::Time start = absl::Now();
  int64_t peak = 0;
  while (!process.Poll()) {
    peak = std::max(peak, BytesOfTree(process.pid()));
    absl::SleepFor(absl::Milliseconds(50));
  }
  if (process.exit_status() != 0)
    return Invalid("it ended with status ", process.exit_status());
  return Effort{absl::Now() - start, peak};
}

// In a fork, so that this process's heap has no room to lend to the next one.
absl::Status WriteHugeModule(const std::string& path) {
  Subprocess writer;
  HLOFUZZ_RETURN_IF_ERROR(writer.Fork({-1, -1, STDERR_FILENO}, [&] {
    const absl::Span<const Shape> shapes = AllShapes();
    const Shape& shape = *std::ranges::find(
        shapes, absl::string_view("transformer"), &Shape::name);
    WriteFileAtomically(path, WriteText(shape.make(kCheckedInstructions)))
        .IgnoreError();
  }));
  return writer.Wait().status();
}

absl::StatusOr<Effort> MeasureCheck(const Subject& subject,
                                    bool is_subject_alone) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto folder, ScratchFolder::Create());
  const std::string path = folder.path() / "huge.hlo";
  HLOFUZZ_RETURN_IF_ERROR(WriteHugeModule(path));
  Subprocess process;
  HLOFUZZ_RETURN_IF_ERROR(
      is_subject_alone
          ? process.Fork({-1, -1, STDERR_FILENO},
                         [&] {
                           const auto parsed = subject.Need<Loader>().FromText(
                               ReadFile(path).value_or(""));
                           if (!parsed.ok() || !(*parsed)->Save().ok())
                             _exit(1);
                         })
          : process.Start({SiblingProgram("hlofuzz"), "check", path,
                           "--subject", subject.name(), "--seed", "1", "--jobs",
                           "1", "--quiet", "--out", folder.path() / "out"}));
  return Watch(process);
}

}  // namespace

std::vector<ThroughputWorkload> CheckWorkloads(const Subject& subject) {
  std::vector<ThroughputWorkload> workloads;
  for (const bool is_alone : {true, false})
    workloads.push_back(
        {absl::StrCat(is_alone ? "check-bare/" : "check-command/",
                      subject.name(), "/transformer"),
         kCheckedInstructions,
         [&subject, is_alone] { return MeasureCheck(subject, is_alone); }});
  return workloads;
}

}  // namespace hlofuzz::bench
