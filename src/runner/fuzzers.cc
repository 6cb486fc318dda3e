#include "runner/fuzzers.h"

#include <unistd.h>

#include <filesystem>

#include "absl/strings/match.h"
#include "base/files.h"
#include "runner/subprocess.h"

namespace hlofuzz {

namespace fs = std::filesystem;

// How much longer a case may take under the sanitizers.
constexpr int kSanitizerSlowdown = 5;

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
  HLOFUZZ_RETURN_IF_ERROR(BuildOwn("fuzzers_program"));
  return build_more_ ? build_more_() : absl::OkStatus();
}

absl::Status Fuzzers::BuildOwn(const char* program) {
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
  if (!target.property->tests_passes() || !given_folder_.empty() ||
      IsInstalled())
    return Prepare();
  if (!prepared_passes_) prepared_passes_ = BuildOwn("pass_fuzzers_program");
  return *prepared_passes_;
}

absl::Status Fuzzers::Prepare() {
  if (!prepared_) prepared_ = Build();
  return *prepared_;
}

absl::StatusOr<std::vector<std::string>> Fuzzers::CommandOf(
    const Target& target) const {
  const std::string program = fs::path(Folder()) / target.name();
  if (access(program.c_str(), X_OK) != 0) {
    return Invalid(program, ": no such fuzz target");
  }
  return std::vector<std::string>{program, "--known=" + known_folder_};
}

std::unique_ptr<Sandbox> Fuzzers::NewSandbox(const Target& target,
                                             Limits limits) const {
  // Starting the symbolizer for each crash would take seconds. The limit on
  // address space means little to ASan, which reserves its own.
  const std::string options = absl::StrCat(
      "symbolize=0:malloc_context_size=20:quarantine_size_mb=64"
      ":max_allocation_size_mb=",
      limits.memory_bytes >> 20);
  return std::make_unique<Sandbox>(std::vector<std::string>{
      "bash", "-c", R"(ASAN_OPTIONS=$0 UBSAN_OPTIONS=symbolize=0 exec "$@")",
      options, fs::absolute(Folder()) / target.name(), "--serve",
      "--case-timeout=" +
          absl::FormatDuration(limits.time * kSanitizerSlowdown),
      absl::StrCat("--memory-bytes=", limits.memory_bytes)});
}

bool IsWrittenByLibFuzzer(absl::string_view file_name) {
  return std::ranges::any_of(
      std::array{"crash-", "leak-", "minimized-from-", "oom-", "slow-unit-",
                 "timeout-"},
      [&](const char* prefix) { return absl::StartsWith(file_name, prefix); });
}

}  // namespace hlofuzz
