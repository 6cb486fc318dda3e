#include "absl/time/clock.h"
#include "base/files.h"
#include "base/folders.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "bench/throughput.h"
#include "runner/fuzzing/counters.h"
#include "runner/fuzzing/fuzzers.h"

namespace hlofuzz::bench {
namespace {

constexpr int kExecutions = 10'000;

// From the first mutation on, which leaves out the start and the seeds.
absl::StatusOr<Effort> TimeFuzzTarget(Fuzzers& fuzzers, const Target& target,
                                      bool is_bare) {
  HLOFUZZ_RETURN_IF_ERROR(fuzzers.PrepareFor(target));
  HLOFUZZ_ASSIGN_OR_RETURN(auto command, fuzzers.CommandOf(target));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto folder, ScratchFolder::Create());
  const std::string seeds = SharedFile(
                        absl::StrCat("corpus/seeds/", target.property->name)),
                    counters_path = folder.path() / "counters",
                    corpus = folder.path() / "corpus";
  HLOFUZZ_ASSIGN_OR_RETURN(const auto seed_files, ListFiles(seeds));
  HLOFUZZ_ASSIGN_OR_RETURN(const FuzzCounters* counters,
                           FuzzCounters::Map(counters_path));
  HLOFUZZ_RETURN_IF_ERROR(CreateFolder(corpus));
  command.insert(
      command.end(),
      {"-seed=1", absl::StrCat("-runs=", kExecutions + seed_files.size()),
       "-artifact_prefix=" + (folder.path() / "").string(),
       "--counters=" + counters_path, corpus, seeds});
  if (is_bare) command.emplace_back("--bare");
  HLOFUZZ_RETURN_IF_ERROR(OutputOf(command).status());
  return Effort{absl::Nanoseconds(counters->last_execution_at -
                                  counters->first_mutation_at)};
}

}  // namespace

std::vector<ThroughputWorkload> FuzzWorkloads(const Subject& subject) {
  const auto fuzzers =
      std::make_shared<Fuzzers>("", SharedFile("corpus/known"));
  std::vector<ThroughputWorkload> workloads;
  for (const Target& target : TargetsOf({&subject}, AllProperties())) {
    if (!IsOneOf(target.property->component(),
                 {"reachability", "schedule", "domain"}))
      continue;
    for (const bool is_bare : {true, false})
      workloads.push_back(
          {absl::StrCat(is_bare ? "fuzz-bare/" : "fuzz-target/", subject.name(),
                        "/", target.property->name),
           kExecutions,
           [=] { return TimeFuzzTarget(*fuzzers, target, is_bare); }});
  }
  return workloads;
}

}  // namespace hlofuzz::bench
