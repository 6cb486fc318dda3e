// What libFuzzer calls.

#include <cstring>
#include <filesystem>

#include "fuzz/engine.h"
#include "fuzz/sanitizers.h"
#include "fuzz/subjects.h"
#include "runner/process/sandbox.h"
#include "subject/origin.h"
#include "subject/own_subjects.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

// The user's flags come later and win. libFuzzer would search for leaks after
// each trapped crash.
std::vector<const char*> DefaultFlagsOf(const Subject& subject) {
  // A driver has its own limit on time, and programs have long tapes.
  const bool is_external = Offers<External>(subject);
  return {"-detect_leaks=0", "-entropic_scale_per_exec_time=1",
          "-print_funcs=0", is_external ? "-max_len=32768" : "-max_len=4096",
          is_external ? "-timeout=1200" : "-timeout=10"};
}

Engine* engine = nullptr;

Outcome RunAndCheckForLeaks(const Target& target, const Case& test_case) {
  const int64_t before = AllocatedBytes();
  Outcome outcome = RunProperty(target, test_case);
  if (outcome.ok() && outcome.failure() == nullptr &&
      AllocatedBytes() > before) {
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
  std::vector<const Subject*> subjects = FuzzedSubjects();
  std::ranges::copy(RegisteredSubjects(), std::back_inserter(subjects));
  std::vector<Target> targets = TargetsOf(subjects, AllFuzzedProperties());
  FuzzOptions options = ValueOrExit(ReadFuzzOptions(arguments, targets));
  if (!options.link_folder.empty()) {
    std::erase_if(targets, [&](const Target& target) {
      const std::string program = target.property->fuzzers_program();
      return options.linked_program.empty()
                 ? (program != kFuzzersProgram) != options.links_passes
                 : program != options.linked_program;
    });
    Exit(LinkAll(targets, options.link_folder));
  }
  if (options.serves) {
    Sandbox(subjects, options.limits, RunAndCheckForLeaks).Serve();
    Exit(absl::OkStatus());
  }
  const Subject& subject = *options.target.subject;
  if (const auto* external = subject.Get<External>()) {
    DefaultDriverLimits() = options.limits;
    if (const absl::Status status = external->SetUp(); !status.ok())
      Exit(status);
  }
  engine = new Engine(std::move(options), arguments);

  static std::vector<char*> flags(argv, argv + argc + 1);
  for (const char* flag : DefaultFlagsOf(subject)) {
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
