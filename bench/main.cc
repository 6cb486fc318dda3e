// An ordinary Google Benchmark program, which `hlofuzz bench` starts.
//
//   hlofuzz-bench [--benchmark_FLAG...] [--subject=NAME...] [--serve]
//                 [--throughput | FILE...]
//
// Each FILE is a module's text that the subjects accept, and takes the place of
// the generated shapes. One revision's hlofuzz drives another's benchmarks, so
// these arguments and the answers of --serve must not change.

#include <unistd.h>

#include <filesystem>
#include <iostream>
#include <sstream>

#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/files.h"
#include "bench/suite.h"
#include "hlo/text/format.h"
#include "runner/process/worker.h"
#include "subject/builtin.h"

namespace hlofuzz::bench {
namespace {

// Google's half second would make the whole suite take a quarter of an hour.
constexpr char kMinTime[] = "--benchmark_min_time=0.1" HLOFUZZ_SECONDS;

absl::Status AddFiles(const std::vector<std::string>& paths, Suite& suite) {
  for (const std::string& path : paths) {
    if (path.starts_with("-"))
      return Invalid("Google Benchmark has no flag ", path);
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
    HLOFUZZ_ASSIGN_OR_RETURN(Module module, ReadText(text, path));
    suite.AddModule(std::filesystem::path(path).stem(), std::move(module));
  }
  return absl::OkStatus();
}

// Runs the benchmark that a request names, and answers with its JSON.
void Serve() {
  AnswerRequests(STDIN_FILENO, [](absl::string_view name) {
    std::ostringstream json;
    benchmark::JSONReporter reporter;
    reporter.SetOutputStream(&json);
    benchmark::RunSpecifiedBenchmarks(
        &reporter,
        absl::StrCat("^", absl::StrReplaceAll(name, {{".", "\\."}}), "$"));
    return json.str();
  });
}

int Main(std::vector<char*> words) {
  // The partitioner logs advice on many programs. A failed check still shows.
  setenv("TF_CPP_MIN_LOG_LEVEL", "3", /*overwrite=*/0);
  words.insert(words.begin() + 1, const_cast<char*>(kMinTime));
  int count = words.size();
  benchmark::Initialize(&count, words.data());
  bool serves = false;
  bool measures_throughput = false;
  std::vector<std::string> wanted;
  std::vector<std::string> paths;
  for (absl::string_view word : absl::MakeSpan(words).subspan(1, count - 1)) {
    if (word == "--serve") {
      serves = true;
    } else if (word == "--throughput") {
      measures_throughput = true;
    } else {
      (absl::ConsumePrefix(&word, "--subject=") ? wanted : paths)
          .emplace_back(word);
    }
  }
  std::vector<const Subject*> subjects = BuiltinSubjects();
  std::erase_if(subjects, [&](const Subject* subject) {
    return !wanted.empty() && std::ranges::count(wanted, subject->name()) == 0;
  });
  Suite suite(subjects, /*fits_complexity=*/!serves);
  if (const absl::Status status = AddFiles(paths, suite); !status.ok()) {
    std::cerr << "hlofuzz: " << status.message() << "\n";
    return 2;
  }
  if (measures_throughput && !subjects.empty()) {
    suite.AddHarness();
    suite.AddThroughput();
  } else if (paths.empty() && !subjects.empty()) {
    suite.AddShapes();
    suite.AddHarness();
    suite.AddEvaluation();
  }
  if (serves) {
    Serve();
    return 0;
  }
  return benchmark::RunSpecifiedBenchmarks() == 0 ? 2 : suite.exit_status();
}

}  // namespace
}  // namespace hlofuzz::bench

int main(int argc, char** argv) {
  return hlofuzz::bench::Main({argv, argv + argc});
}
