#include "generators/graphs/threads.h"

#include <algorithm>

#include "hlo/text/scanner.h"

namespace hlofuzz {

void AddThreadChoice(Case& test_case, Sampler& sampler) {
  Threads threads = {kMainThread};
  for (const Computation& computation : test_case.module.computations) {
    const std::string& thread = computation.thread;
    // A step's argument is one word.
    if (!thread.empty() && std::ranges::all_of(thread, IsWordCharacter) &&
        std::ranges::count(threads, thread) == 0) {
      threads.push_back(thread);
    }
  }
  // Choosing a thread that the module lacks must hide its faults.
  const int percent = sampler.Used(Feature::kInconsistentDomain) ? 40 : 5;
  if (threads.size() == 1 && !sampler.Chance(percent)) return;
  sampler.SwitchOn("threads");
  if (!sampler.Takes(Feature::kChosenThreads)) return;
  if (sampler.Chance(threads.size() == 1 ? 90 : 20))
    threads.emplace_back("absent");
  for (int count = sampler.DrawCount(threads.size()); count > 0; --count) {
    const auto chosen = threads.begin() + sampler.Draw(threads.size());
    test_case.steps.push_back({Verb::kOnlyThread, {*chosen}});
    threads.erase(chosen);
  }
}

}  // namespace hlofuzz
