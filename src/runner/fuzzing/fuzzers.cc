#include "runner/fuzzing/fuzzers.h"

#include <unistd.h>

#include <filesystem>

#include "absl/strings/match.h"
#include "base/files.h"
#include "base/subprocess.h"
#include "subject/origin.h"

namespace hlofuzz {

namespace fs = std::filesystem;

namespace {

// Then there is no source to build them from.
bool IsInstalled() {
  std::error_code error;
  return !fs::exists(SharedFile("build-fuzzers"), error);
}

}  // namespace

std::string Fuzzers::Folder() const {
  if (!given_folder_.empty()) return given_folder_;
  return SharedFile(IsInstalled() ? "../../libexec/hlofuzz"
                                  : "../../sanitized/fuzzers");
}

bool Fuzzers::WereBuilt() const { return IsFolder(Folder()); }

absl::Status Fuzzers::Build() const {
  if (!given_folder_.empty() && !build_more_) {
    return WereBuilt() ? absl::OkStatus()
                       : Invalid(given_folder_, ": no such folder of fuzzers");
  }
  if (IsInstalled()) {
    return WereBuilt()
               ? absl::OkStatus()
               : Invalid(Folder(),
                         ": hlofuzz was installed without its fuzz targets; "
                         "give a folder of them with --fuzzers");
  }
  HLOFUZZ_RETURN_IF_ERROR(BuildOwn(kFuzzersProgram));
  return build_more_ ? build_more_() : absl::OkStatus();
}

absl::Status Fuzzers::BuildOwn(const std::string& program) {
  Subprocess build;
  std::error_code error;
  HLOFUZZ_RETURN_IF_ERROR(build.Start(
      {"env",
       "HLOFUZZ_BUILD_DIR=" + fs::absolute(SharedFile("../.."), error).string(),
       "bash", SharedFile("build-fuzzers"), program}));
  HLOFUZZ_ASSIGN_OR_RETURN(const bool succeeded, build.Wait());
  return succeeded ? absl::OkStatus()
                   : absl::InternalError("the fuzz targets were not built");
}

absl::Status Fuzzers::PrepareFor(const Target& target) {
  if (Offers<Signalling>(*target.subject)) return CommandOf(target).status();
  const std::string program = target.property->fuzzers_program();
  if (program == kFuzzersProgram || !given_folder_.empty() || IsInstalled())
    return Prepare();
  if (!other_programs_.contains(program))
    other_programs_[program] = BuildOwn(program);
  return other_programs_[program];
}

std::string Fuzzers::ReleasedProgram() {
  return fs::absolute(SharedFile("../../sanitized/bin")) / kFuzzersProgram;
}

absl::Status Fuzzers::Prepare() {
  if (!prepared_) prepared_ = Build();
  return *prepared_;
}

absl::StatusOr<std::vector<std::string>> Fuzzers::CommandOf(
    const Target& target) const {
  if (Offers<Signalling>(*target.subject)) {
    const std::string guided = SiblingProgram("hlofuzz-guided");
    if (access(guided.c_str(), X_OK) != 0)
      return Invalid(guided,
                     " is missing. It is built where libFuzzer is: in the "
                     "conda environment, or with Debian's libclang-rt-19-dev");
    return std::vector<std::string>{
        guided, "--known=" + known_folder_,
        absl::StrCat("--target=", FamilyOf(target.subject->name()), "-",
                     target.property->name)};
  }
  const std::string program = fs::path(Folder()) / target.name();
  if (access(program.c_str(), X_OK) != 0) {
    return Invalid(program, ": no such fuzz target");
  }
  return std::vector<std::string>{program, "--known=" + known_folder_};
}

std::unique_ptr<Sandbox> Fuzzers::NewSandbox(const Target& target,
                                             Limits limits) const {
  return std::make_unique<Sandbox>(
      SanitizedServer(fs::absolute(Folder()) / target.name(), limits));
}

std::vector<std::string> InEnvironmentOf(const Target& target,
                                         std::vector<std::string> command) {
  if (const auto* signalling = target.subject->Get<Signalling>()) {
    command.insert(command.begin(), signalling->environment.begin(),
                   signalling->environment.end());
    command.insert(command.begin(), "env");
  }
  return command;
}

bool IsWrittenByLibFuzzer(absl::string_view file_name) {
  return std::ranges::any_of(
      std::array{"crash-", "leak-", "minimized-from-", "oom-", "slow-unit-",
                 "timeout-"},
      [&](const char* prefix) { return absl::StartsWith(file_name, prefix); });
}

}  // namespace hlofuzz
