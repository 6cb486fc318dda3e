#include "fuzz/engine.h"

#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/files.h"
#include "base/text.h"
#include "fuzz/sanitizers.h"
#include "fuzz/trap.h"
#include "properties/programs/elements.h"
#include "subject/graphs.h"
#include "subject/origin.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

// What LLVMFuzzerTestOneInput returns.
constexpr int kMayKeep = 0;
constexpr int kDoNotKeep = -1;

// With ASan's overhead, still well under libFuzzer's limit of 2 GB.
constexpr int64_t kMostAbandonedBytes = 256 << 20;

[[noreturn]] void Crash(const std::string& message) {
  WriteAll(STDERR_FILENO, "hlofuzz: " + message);
  std::abort();
}

}  // namespace

void Exit(const absl::Status& status) {
  if (!status.ok()) {
    WriteAll(STDERR_FILENO, absl::StrCat("hlofuzz: ", status.message(), "\n"));
  }
  _exit(status.ok() ? 0 : 2);
}

Engine::Engine(FuzzOptions options, std::vector<std::string> arguments)
    : options_(std::move(options)),
      target_(options_.target),
      arguments_(std::move(arguments)),
      known_(ValueOrExit(LoadKnownDefects(options_.known_folder))),
      counters_(options_.counters_file.empty()
                    ? new FuzzCounters()
                    : ValueOrExit(FuzzCounters::Map(options_.counters_file))) {
  for (absl::string_view id : absl::StrSplit(options_.avoided, ',')) {
    const auto defect = std::ranges::find(known_, id, &KnownDefect::id);
    if (defect != known_.end()) avoided_.push_back(&*defect);
  }
  if (!options_.released_program.empty())
    release_ = std::make_unique<Sandbox>(
        SanitizedServer(options_.released_program, Limits()));
}

int Engine::Execute(absl::string_view input) {
  if (absl::Now() - start_ > options_.time) _exit(0);
  if (counters_->executions++ == 0) InstallTrap();
  if (AbandonedBytes() > kMostAbandonedBytes) StartAfresh();
  const int64_t start = counters_->last_execution_at =
      absl::GetCurrentTimeNanos();
  const Case test_case = DecodeCase(*target_.property, input);
  if (std::ranges::any_of(avoided_, [&](const KnownDefect* defect) {
        return defect->WithoutTrigger(test_case).has_value();
      })) {
    counters_->nanoseconds_on_known += absl::GetCurrentTimeNanos() - start;
    counters_->CountSkip(
        "they have the trigger of a known defect that would end the target",
        /*is_partial=*/false);
    return kDoNotKeep;
  }
  if (options_.is_bare && Offers<Graphs>(*target_.subject)) {
    target_.subject->Need<Graphs>().Load(test_case.module).IgnoreError();
    return kMayKeep;
  }
  const int64_t bytes_before = AllocatedBytes();
  Outcome outcome = RunTrapped(target_, test_case);
  if (outcome.kind() == Outcome::Kind::kSkipped)
    counters_->CountSkip(outcome.SkipReason(), outcome.ok());
  for (const auto& [key, count] : outcome.counters) {
    if (key[0] == kElementTable) counters_->CountElements(key[1], count);
  }
  if (absl::IsResourceExhausted(outcome.status())) return kDoNotKeep;
  if (!outcome.ok() && !IsSkip(outcome.status())) {
    Crash(absl::StrCat("a fault of the harness: ", outcome.status().message(),
                       "\n", WriteCase(test_case)));
  }
  if (outcome.failure() == nullptr) {
    if (AllocatedBytes() > bytes_before) AbortIfItLeaks(target_, test_case);
    return kMayKeep;
  }
  if (options_.saves_every_failure) {
    Save(absl::StrCat(StableHash(input)), input);
    ForgetCoverage();
    return kDoNotKeep;
  }
  const Diagnosis diagnosis = Diagnose(
      known_, target_, test_case, **std::move(outcome),
      [&](const Case& variant) { return RunTrapped(target_, variant); },
      RunnerOn(release_.get(), target_));
  const bool is_first = counters_->CountFailure(diagnosis.id) == 1;
  if (diagnosis.defect != nullptr && !options_.treat_known_as_new) {
    counters_->nanoseconds_on_known += absl::GetCurrentTimeNanos() - start;
  } else if (options_.artifact_folder.empty()) {
    Report(diagnosis, test_case);
  } else if (is_first) {
    Save(diagnosis.id, input);
  }
  failed_input_ = std::string(input);
  // Or else the corpus would drift towards what fails.
  return kDoNotKeep;
}

size_t Engine::Mutate(uint8_t* data, size_t size, size_t room,
                      absl::string_view donor, unsigned seed) {
  if (counters_->first_mutation_at == 0) {
    counters_->first_mutation_at = absl::GetCurrentTimeNanos();
  }
  // libFuzzer mutates a mutant again, which would mostly fail again.
  if (AsText(data, size) == failed_input_ && last_parent_.size() <= room) {
    size = last_parent_.copy(reinterpret_cast<char*>(data), room);
  }
  last_parent_ = std::string(AsText(data, size));
  if (Offers<External>(*target_.subject) && !options_.mutates_bytes_only)
    return MutateSlowInput(*target_.property, data, size, room, donor, seed);
  return MutateInput(*target_.property, data, size, room, donor, seed,
                     options_.mutates_bytes_only);
}

// As any libFuzzer target ends, with the sanitizer's own report if there is
// one.
void Engine::Report(const Diagnosis& diagnosis, const Case& test_case) {
  const Case& shown = diagnosis.isolated ? *diagnosis.isolated : test_case;
  WriteAll(STDERR_FILENO,
           WriteReproducer({target_.subject->name(), target_.property->name,
                            diagnosis.failure, shown}));
  ShowOutput();
  RunProperty(target_, shown).IgnoreError();
  Crash(absl::StrCat("the case above fails as ", diagnosis.id, "\n"));
}

void Engine::Save(const std::string& id, absl::string_view input) {
  const fs::path path = fs::path(options_.artifact_folder) / id;
  if (std::error_code error; fs::exists(path, error)) return;
  const absl::Status saved = WriteFileAtomically(path, input);
  if (!saved.ok()) Exit(saved);
}

// Frees what trapped crashes have lost. A campaign starts the next process
// itself; otherwise this one starts over with what is left of its limits.
void Engine::StartAfresh() {
  if (!options_.artifact_folder.empty()) _exit(0);
  const std::pair<const char*, int64_t> spent[] = {
      {"-runs=", counters_->executions},
      {"-max_total_time=", absl::ToInt64Seconds(absl::Now() - start_)},
      {"-seed=", -1}};
  std::vector<char*> command;
  for (std::string& argument : arguments_) {
    for (const auto& [flag, amount] : spent) {
      absl::string_view value = argument;
      if (int64_t limit = 0; absl::ConsumePrefix(&value, flag) &&
                             absl::SimpleAtoi(value, &limit) && limit > 0) {
        argument = absl::StrCat(flag, std::max<int64_t>(limit - amount, 1));
      }
    }
    command.push_back(argument.data());
  }
  command.push_back(nullptr);
  // Until libFuzzer has its handler again, its timer would be fatal.
  alarm(0);
  WriteAll(STDERR_FILENO, "hlofuzz: starting over, to free memory\n");
  execv("/proc/self/exe", command.data());
  Exit(Invalid("cannot start over: ", std::strerror(errno)));
}

}  // namespace hlofuzz
