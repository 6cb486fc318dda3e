#include "generators/threads.h"

#include <algorithm>

#include "hlo/scanner.h"

namespace hlofuzz {

void AddThreadChoice(Case& test_case, Dice& dice) {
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
  const int percent = dice.Used(Feature::kInconsistentDomain) ? 40 : 5;
  if (threads.size() == 1 && !dice.Chance(percent)) return;
  dice.SwitchOn("threads");
  if (!dice.Takes(Feature::kChosenThreads)) return;
  if (dice.Chance(threads.size() == 1 ? 90 : 20))
    threads.emplace_back("absent");
  for (int count = dice.DrawCount(threads.size()); count > 0; --count) {
    const auto chosen = threads.begin() + dice.Draw(threads.size());
    test_case.steps.push_back({Verb::kOnlyThread, {*chosen}});
    threads.erase(chosen);
  }
}

void UnscheduleOtherThreads(Case& test_case, Dice& dice) {
  const Threads chosen = test_case.AllSettings(Verb::kOnlyThread);
  if (chosen.empty() || !dice.Wants(Feature::kUnscheduledThread)) return;
  std::vector<Step>& steps = test_case.steps;
  for (const Computation& computation : test_case.module.computations) {
    if (RunsOn(computation, chosen) || computation.is_fusion) continue;
    steps.insert(std::ranges::find_if(steps,
                                      [](const Step& step) {
                                        return step.verb != Verb::kSchedule;
                                      }),
                 {Verb::kUnschedule, {computation.name}});
    dice.Note(Feature::kUnscheduledThread);
  }
}

}  // namespace hlofuzz
