#include "bench/partitioning.h"

#include "runner/campaign/tapes.h"
#include "runner/process/sandbox.h"

namespace hlofuzz::bench {

namespace {

Case ShardedCase(const Property& property, int round) {
  Sampler sampler(RandomTape(1, property.name, round));
  return GenerateCase(property, sampler);
}

// Some programs abort the subject, so another process picks those that pass.
std::function<void()> PreparePartitioning(const Target& target, int count) {
  Sandbox sandbox({target.subject}, Limits());
  std::vector<int> rounds;
  for (int round = 0; std::ssize(rounds) < count && round < 2 * count;
       ++round) {
    if (sandbox.Run(target, ShardedCase(*target.property, round)).kind() ==
        Outcome::Kind::kPassed)
      rounds.push_back(round);
  }
  return [target, rounds] {
    for (const int round : rounds)
      target.property
          ->check(*target.subject, ShardedCase(*target.property, round))
          .IgnoreError();
  };
}

}  // namespace

std::vector<EvaluationWorkload> PartitioningWorkloads(
    const std::vector<const Subject*>& subjects) {
  constexpr int kPrograms = 500;
  std::vector<EvaluationWorkload> workloads;
  for (const Target& target :
       TargetsOf(subjects, {FindProperty("partition-values")}))
    workloads.push_back(
        {absl::StrCat("partition/", target.subject->name(), "/generated"),
         kPrograms,
         [target] { return PreparePartitioning(target, kPrograms); }});
  return workloads;
}

}  // namespace hlofuzz::bench
