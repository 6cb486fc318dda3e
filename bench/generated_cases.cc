#include "bench/generated_cases.h"

#include "runner/campaign/tapes.h"
#include "runner/process/sandbox.h"

namespace hlofuzz::bench {

Case CaseOfRound(const Property& property, int round) {
  Sampler sampler(RandomTape(1, property.name, round));
  return GenerateCase(property, sampler);
}

std::vector<int> PassingRounds(Sandbox& sandbox, const Target& target,
                               int count) {
  std::vector<int> rounds;
  for (int round = 0; std::ssize(rounds) < count && round < 2 * count;
       ++round) {
    if (sandbox.Run(target, CaseOfRound(*target.property, round)).kind() ==
        Outcome::Kind::kPassed)
      rounds.push_back(round);
  }
  return rounds;
}

namespace {

std::function<void()> PrepareCases(const Target& target, int count) {
  Sandbox sandbox({target.subject}, Limits());
  const std::vector<int> rounds = PassingRounds(sandbox, target, count);
  return [target, rounds] {
    for (const int round : rounds)
      target.property
          ->check(*target.subject, CaseOfRound(*target.property, round))
          .IgnoreError();
  };
}

}  // namespace

std::vector<EvaluationWorkload> GeneratedCaseWorkloads(
    const std::vector<const Subject*>& subjects) {
  constexpr int kPrograms = 500;
  std::vector<EvaluationWorkload> workloads;
  for (const auto& [operation, property] :
       std::initializer_list<std::pair<const char*, const char*>>{
           {"partition", "partition-values"},
           {"pipeline", "pass-pipeline"},
           {"plan", "memory-plan"},
           {"heap", "memory-heap"},
           {"cycles", "graph-cycles"},
           {"calls", "graph-calls"}}) {
    for (const Target& target : TargetsOf(subjects, {FindProperty(property)}))
      workloads.push_back(
          {absl::StrCat(operation, "/", target.subject->name(), "/generated"),
           kPrograms, [target] { return PrepareCases(target, kPrograms); }});
  }
  return workloads;
}

}  // namespace hlofuzz::bench
