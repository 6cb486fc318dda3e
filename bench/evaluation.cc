#include "bench/evaluation.h"

#include "absl/strings/substitute.h"
#include "generators/programs/programs.h"
#include "hlo/text/format.h"
#include "properties/programs/arguments.h"
#include "properties/programs/comparison.h"
#include "runner/campaign/tapes.h"
#include "subject/evaluator.h"

namespace hlofuzz::bench {

namespace {

constexpr Rule kAgrees = {"", ""};

constexpr char kDot[] = R"(e {
  p = f32[$0,$0] parameter(0)
  q = f32[$0,$0] parameter(1)
  ROOT a = f32[$0,$0] dot(p, q), lhs_contracting_dims={1}, rhs_contracting_dims={0}
})";

constexpr char kChain[] = R"(e {
  p = f32[$0] parameter(0)
  q = f32[$0] parameter(1)
  a = f32[$0] multiply(p, q)
  b = f32[$0] add(a, p)
  c = f32[$0] tanh(b)
  d = f32[$0] subtract(c, q)
  f = f32[$0] abs(d)
  ROOT g = f32[$0] maximum(f, p)
})";

struct Job {
  Module module;
  std::vector<Array> arguments;
};

// Its arguments are fractions, so that every step rounds.
std::vector<Job> JobOf(const char* text, int size) {
  Job job = {ReadText(absl::Substitute(text, size)).value()};
  const ArrayShape shape = ArraysOf(job.module[0].shape)->front();
  for (const int period : {89, 97}) {
    Array& array = job.arguments.emplace_back(Array{shape});
    for (int i = 0; i < shape.size(); ++i)
      array.elements.emplace_back(static_cast<float>(i % period - 40) / 37);
  }
  return {std::move(job)};
}

// Only those that every subject gets right, so that all do the same work.
std::vector<Job> GeneratedJobs(const std::vector<const Subject*>& subjects,
                               int count) {
  std::vector<Job> jobs;
  for (int round = 0; std::ssize(jobs) < count && round < 2 * count; ++round) {
    Sampler sampler(RandomTape(1, "evaluate", round));
    const Case test_case = {GenerateAnyProgram(sampler)};
    Job job = {test_case.module, ArgumentSets::Of(test_case).value()[0]};
    const auto expected =
        values::Interpret(job.module, job.arguments, kBudgetOfRun);
    const auto agrees = [&](const Subject* subject) {
      const auto executable = subject->Need<Evaluator>().Load(job.module);
      const auto results = executable.ok()
                               ? (*executable)->Run(job.arguments, nullptr)
                               : executable.status();
      return results.ok() &&
             CompareResults(*expected, *results, kAgrees).failure() == nullptr;
    };
    if (expected.ok() && expected->has_known_course &&
        std::ranges::all_of(subjects, agrees))
      jobs.push_back(std::move(job));
  }
  return jobs;
}

// A subject has loaded the modules before it is timed. Null is the reference.
absl::StatusOr<std::function<void()>> Prepare(const Subject* subject,
                                              std::vector<Job> jobs) {
  std::vector<std::shared_ptr<Executable>> executables;
  for (const Job& job : jobs) {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto expected,
                             values::Interpret(job.module, job.arguments));
    if (subject == nullptr) continue;
    HLOFUZZ_ASSIGN_OR_RETURN(executables.emplace_back(),
                             subject->Need<Evaluator>().Load(job.module));
    HLOFUZZ_ASSIGN_OR_RETURN(const auto results,
                             executables.back()->Run(job.arguments, nullptr));
    if (const Outcome outcome = CompareResults(expected, results, kAgrees);
        outcome.failure() != nullptr)
      return Invalid(subject->name(),
                     " gave a wrong answer: ", outcome.failure()->actual);
  }
  return [jobs = std::move(jobs), executables] {
    for (size_t i = 0; i < jobs.size(); ++i) {
      if (executables.empty()) {
        values::Interpret(jobs[i].module, jobs[i].arguments).IgnoreError();
      } else {
        executables[i]->Run(jobs[i].arguments, nullptr).IgnoreError();
      }
    }
  };
}

}  // namespace

std::vector<EvaluationWorkload> EvaluationWorkloads(
    const std::vector<const Subject*>& subjects) {
  constexpr int kPrograms = 2000, kSide = 256, kLength = 1'000'000;
  std::vector<const Subject*> evaluators;
  std::ranges::copy_if(
      subjects, std::back_inserter(evaluators),
      [](const Subject* subject) { return Offers<Evaluator>(*subject); });
  std::vector<EvaluationWorkload> workloads;
  const auto add = [&](const char* input, int size, const auto& make_jobs) {
    for (size_t i = 0; i <= evaluators.size(); ++i) {
      const Subject* subject = i == 0 ? nullptr : evaluators[i - 1];
      workloads.push_back(
          {absl::StrCat("evaluate/", i == 0 ? "reference" : subject->name(),
                        "/", input),
           size, [=] { return Prepare(subject, make_jobs()); }});
    }
  };
  add("generated", kPrograms,
      [=] { return GeneratedJobs(evaluators, kPrograms); });
  add("dot", kSide, [] { return JobOf(kDot, kSide); });
  add("elementwise", kLength, [] { return JobOf(kChain, kLength); });
  return workloads;
}

}  // namespace hlofuzz::bench
