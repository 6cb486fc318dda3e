#include "fuzz/engine.h"

#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <random>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "fuzz/options.h"
#include "fuzz/sanitizers.h"
#include "fuzz/trap.h"
#include "runner/sandbox.h"
#include "runner/tally.h"
#include "triage/own_readers.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

// What LLVMFuzzerTestOneInput returns.
constexpr int kMayKeep = 0;
constexpr int kDoNotKeep = -1;

// With ASan's overhead, still well under libFuzzer's limit of 2 GB.
constexpr int64_t kMostAbandonedBytes = 256 << 20;
constexpr int kRawPercent = 15;
constexpr int kFreshPercent = 2;

// The user's flags come later and win. libFuzzer would search for leaks after
// each trapped crash.
constexpr const char* kDefaultFlags[] = {
    "-detect_leaks=0", "-entropic_scale_per_exec_time=1", "-max_len=4096",
    "-print_funcs=0", "-timeout=10"};

[[noreturn]] void Exit(const absl::Status& status) {
  if (!status.ok()) {
    WriteAll(STDERR_FILENO, absl::StrCat("hlofuzz: ", status.message(), "\n"));
  }
  _exit(status.ok() ? 0 : 2);
}

template <typename T>
T ValueOrExit(absl::StatusOr<T> result) {
  if (!result.ok()) Exit(result.status());
  return *std::move(result);
}

absl::string_view AsText(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

class Engine {
 public:
  Engine(FuzzOptions options, std::vector<std::string> arguments)
      : options_(std::move(options)),
        target_(options_.target),
        arguments_(std::move(arguments)),
        known_(ValueOrExit(LoadKnownDefects(options_.known_folder))),
        tally_(options_.tally_file.empty()
                   ? new Tally()
                   : ValueOrExit(Tally::Map(options_.tally_file))) {
    for (absl::string_view id : absl::StrSplit(options_.avoided, ',')) {
      const auto defect = std::ranges::find(known_, id, &KnownDefect::id);
      if (defect != known_.end()) avoided_.push_back(&*defect);
    }
  }

  int Execute(absl::string_view input) {
    if (tally_->executions++ == 0) InstallTrap();
    if (AbandonedBytes() > kMostAbandonedBytes) StartAfresh();
    const int64_t start = tally_->last_execution_at =
        absl::GetCurrentTimeNanos();
    const Case test_case = DecodeCase(*target_.property, input);
    if (std::ranges::any_of(avoided_, [&](const KnownDefect* defect) {
          return defect->WithoutTrigger(test_case).has_value();
        })) {
      tally_->nanoseconds_on_known += absl::GetCurrentTimeNanos() - start;
      return kDoNotKeep;
    }
    const int64_t bytes_before = AllocatedBytes();
    Outcome outcome = RunTrapped(target_, test_case);
    if (absl::IsResourceExhausted(outcome.status())) return kDoNotKeep;
    if (!outcome.ok()) {
      Crash(absl::StrCat("a fault of the harness: ", outcome.status().message(),
                         "\n", WriteCase(test_case)));
    }
    if (!outcome->has_value()) {
      if (AllocatedBytes() > bytes_before) AbortIfItLeaks(target_, test_case);
      return kMayKeep;
    }
    if (options_.saves_every_failure) {
      Save(absl::StrCat(StableHash(input)), input);
      // So that libFuzzer doesn't count on this input for any edge.
      _exit(1);
    }
    const Diagnosis diagnosis = Diagnose(
        known_, target_, test_case, **std::move(outcome),
        [&](const Case& variant) { return RunTrapped(target_, variant); });
    const bool is_first = tally_->CountFailure(diagnosis.id) == 1;
    if (diagnosis.defect != nullptr && !options_.treat_known_as_new) {
      tally_->nanoseconds_on_known += absl::GetCurrentTimeNanos() - start;
    } else if (options_.artifact_folder.empty()) {
      Report(diagnosis, test_case);
    } else if (is_first) {
      Save(diagnosis.id, input);
    }
    failed_input_ = std::string(input);
    // Or else the corpus would drift towards what fails.
    return kDoNotKeep;
  }

  size_t Mutate(uint8_t* data, size_t size, size_t room,
                absl::string_view donor, unsigned seed) {
    if (tally_->first_mutation_at == 0) {
      tally_->first_mutation_at = absl::GetCurrentTimeNanos();
    }
    // libFuzzer mutates a mutant again, which would mostly fail again.
    if (AsText(data, size) == failed_input_ && last_parent_.size() <= room) {
      size = last_parent_.copy(reinterpret_cast<char*>(data), room);
    }
    last_parent_ = std::string(AsText(data, size));
    // Hashed, since libFuzzer's own generator is of this kind.
    Tape tape({}, std::minstd_rand(StableHash("", seed)));
    if (options_.mutates_bytes_only || tape.Chance(kRawPercent)) {
      return LLVMFuzzerMutate(data, size, room);
    }
    const Property& property = *target_.property;
    std::string mutant;
    if (tape.Chance(kFreshPercent)) {
      Dice dice(std::move(tape));
      mutant = GenerateInput(property, dice);
    } else {
      mutant = (property.mutate ? property.mutate : MutateChoices)(
          AsText(data, size), donor, tape);
    }
    // Zero makes libFuzzer ask again.
    if (mutant.size() > room) return 0;
    std::memcpy(data, mutant.data(), mutant.size());
    return mutant.size();
  }

 private:
  [[noreturn]] static void Crash(const std::string& message) {
    WriteAll(STDERR_FILENO, "hlofuzz: " + message);
    std::abort();
  }

  // As any libFuzzer target ends, with the sanitizer's own report if there is
  // one.
  [[noreturn]] void Report(const Diagnosis& diagnosis, const Case& test_case) {
    const Case& shown = diagnosis.isolated ? *diagnosis.isolated : test_case;
    WriteAll(STDERR_FILENO,
             WriteReproducer({target_.subject->name(), target_.property->name,
                              diagnosis.failure, shown}));
    ShowOutput();
    RunProperty(target_, shown).IgnoreError();
    Crash(absl::StrCat("the case above fails as ", diagnosis.id, "\n"));
  }

  void Save(const std::string& id, absl::string_view input) {
    const fs::path path = fs::path(options_.artifact_folder) / id;
    if (std::error_code error; fs::exists(path, error)) return;
    const absl::Status saved = WriteFileAtomically(path, input);
    if (!saved.ok()) Exit(saved);
  }

  // Frees what trapped crashes have lost. A campaign starts the next process
  // itself; otherwise this one starts over with what is left of its limits.
  [[noreturn]] void StartAfresh() {
    if (!options_.artifact_folder.empty()) _exit(0);
    const std::pair<const char*, int64_t> spent[] = {
        {"-runs=", tally_->executions},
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

  const FuzzOptions options_;
  const Target target_;
  std::vector<std::string> arguments_;
  const std::vector<KnownDefect> known_;
  std::vector<const KnownDefect*> avoided_;
  Tally* const tally_;
  std::string last_parent_;
  std::string failed_input_;
  const absl::Time start_ = absl::Now();
};

Engine* engine = nullptr;

Outcome RunAndCheckForLeaks(const Target& target, const Case& test_case) {
  const int64_t before = AllocatedBytes();
  Outcome outcome = RunProperty(target, test_case);
  if (outcome.ok() && !outcome->has_value() && AllocatedBytes() > before) {
    AbortIfItLeaks(target, test_case);
  }
  return outcome;
}

absl::Status LinkAll(const std::vector<Target>& targets,
                     const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  const fs::path program = fs::relative("/proc/self/exe", folder, error);
  for (const Target& target : targets) {
    if (!error) fs::remove(folder / target.name(), error);
    if (!error) fs::create_symlink(program, folder / target.name(), error);
  }
  return error ? Invalid(folder.string(), ": ", error.message())
               : absl::OkStatus();
}

void Initialize(int& argc, char**& argv) {
  const std::vector<std::string> arguments(argv, argv + argc);
  const std::vector<const Subject*> subjects = FuzzedSubjects();
  const std::vector<Target> targets =
      TargetsOf(subjects, AllFuzzedProperties());
  FuzzOptions options = ValueOrExit(ReadFuzzOptions(arguments, targets));
  if (!options.link_folder.empty()) Exit(LinkAll(targets, options.link_folder));
  if (options.serves) {
    Sandbox(subjects, options.limits, RunAndCheckForLeaks).Serve();
    Exit(absl::OkStatus());
  }
  engine = new Engine(std::move(options), arguments);

  static std::vector<char*> flags(argv, argv + argc + 1);
  for (const char* flag : kDefaultFlags) {
    flags.insert(flags.begin() + 1, const_cast<char*>(flag));
  }
  argc = flags.size() - 1;
  argv = flags.data();
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  Initialize(*argc, *argv);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return engine->Execute(AsText(data, size));
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                          size_t room, unsigned seed) {
  return engine->Mutate(data, size, room, std::string(AsText(data, size)),
                        seed);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size,
                                            const uint8_t* donor,
                                            size_t donor_size, uint8_t* out,
                                            size_t room, unsigned seed) {
  size = std::min(size, room);
  std::memcpy(out, data, size);
  return engine->Mutate(out, size, room, AsText(donor, donor_size), seed);
}

}  // namespace hlofuzz
