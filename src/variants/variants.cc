#include "variants/variants.h"

#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/subprocess.h"
#include "base/text.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostErrors = 5;

std::vector<fs::path> Children(const fs::path& folder) {
  std::error_code error;
  return {fs::directory_iterator(folder, error), fs::directory_iterator()};
}

}  // namespace

Variants::Variants(std::string purpose, const std::string& name,
                   const fs::path& base)
    : purpose_(std::move(purpose)),
      base_(base),
      folder_(base / "variants" / name) {}

fs::path Variants::BaseFolder() {
  return fs::absolute(SharedFile("settings.cmake"))
      .parent_path()
      .parent_path()
      .parent_path();
}

absl::Status Variants::Lock() {
  HLOFUZZ_RETURN_IF_ERROR(CreateFolder(folder_));
  while (!lock_ && !Interrupted()) {
    absl::StatusOr<FolderLock> lock = FolderLock::Take(folder_);
    if (lock.ok()) {
      lock_.emplace(*std::move(lock));
    } else if (absl::IsUnavailable(lock.status())) {
      absl::SleepFor(absl::Milliseconds(100));
    } else {
      return lock.status();
    }
  }
  return lock_ ? absl::OkStatus() : absl::CancelledError("interrupted");
}

absl::Status Variants::Stage(const Programs& programs) const {
  std::error_code error;
  for (const fs::path& earlier : Children(folder_ / "sources")) {
    const std::string name = earlier.filename();
    // Its absence is how a failed build shows.
    fs::remove(PathOf(name), error);
    if (programs.contains(name)) continue;
    for (const fs::path& path :
         {earlier, folder_ / (name + "-copies.objects"),
          folder_ / "CMakeFiles" / (name + ".dir"),
          folder_ / "CMakeFiles" / (name + "-copies.dir")}) {
      fs::remove_all(path, error);
    }
  }
  std::set<std::string> staged;
  for (const auto& [name, sources] : programs) {
    for (const SourceFile& source : sources) {
      const std::string path =
          *staged.insert(folder_ / "sources" / name / source.name).first;
      // Messages then have the file's own name and lines.
      const std::string text =
          purpose_ == "coverage"
              ? source.text
              : absl::StrCat("#line 1 \"", source.name, "\"\n", source.text);
      if (ReadFile(path).value_or("") != text)
        HLOFUZZ_RETURN_IF_ERROR(WriteFileAtomically(path, text));
    }
  }
  HLOFUZZ_ASSIGN_OR_RETURN(const auto present, ListFiles(folder_ / "sources"));
  for (const std::string& path : present) {
    if (!staged.contains(path)) fs::remove(path, error);
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Variants::Build(const Programs& programs, int jobs) {
  HLOFUZZ_RETURN_IF_ERROR(Lock());
  HLOFUZZ_RETURN_IF_ERROR(Stage(programs));
  HLOFUZZ_RETURN_IF_ERROR(
      RunTool({"cmake", "-C", base_ / "share/hlofuzz/settings.cmake", "-S",
               SharedFile("variant"), "-B", folder_, "-DPURPOSE=" + purpose_})
          .status());
  std::vector<std::string> command = {
      SharedFile("cmake"), "--build",          folder_,
      "--parallel",        absl::StrCat(jobs), "--"};
  if (fs::exists(folder_ / "build.ninja")) {
    command.emplace_back("-k0");
  } else {
    command.emplace_back("-k");
  }
  Subprocess build;
  HLOFUZZ_RETURN_IF_ERROR(build.Start(command, LogPath()));
  return build.Wait();
}

std::vector<std::string> Variants::Errors() const {
  std::vector<std::string> errors;
  const std::string log = ReadFile(LogPath()).value_or("");
  for (absl::string_view line : absl::StrSplit(log, '\n')) {
    if (errors.size() < kMostErrors && absl::StrContains(line, "error: ") &&
        !absl::StrContains(line, "linker command failed")) {
      errors.emplace_back(line);
    }
  }
  return errors;
}

absl::StatusOr<std::vector<std::string>> Variants::FunctionsOf(
    const std::string& program) const {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string objects,
                           ReadFile(folder_ / (program + "-copies.objects")));
  std::vector<std::string> command = absl::StrSplit(objects, '\n');
  command.insert(command.begin(), {"nm", "--demangle", "--defined-only"});
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string symbols, RunTool(command));
  std::vector<std::string> functions;
  for (absl::string_view line : absl::StrSplit(symbols, '\n')) {
    const std::vector<std::string> parts =
        absl::StrSplit(line, absl::MaxSplits(' ', 2));
    if (parts.size() == 3 && parts[1] == "T") functions.push_back(parts[2]);
  }
  return functions;
}

absl::StatusOr<std::string> Variants::RunTool(
    std::vector<std::string> command) const {
  command[0] = fs::absolute(SharedFile(command[0]));
  absl::StatusOr<std::string> output = OutputOf(command);
  if (absl::IsInvalidArgument(output.status()))
    return absl::InternalError(output.status().message());
  return output;
}

}  // namespace hlofuzz
