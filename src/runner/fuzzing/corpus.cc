#include "runner/fuzzing/corpus.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/files.h"
#include "base/folders.h"
#include "base/subprocess.h"
#include "base/text.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

// Each file's content, with its paths.
using Contents = std::multimap<std::string, fs::path>;

constexpr size_t kLongestInput = 1 << 20;

absl::StatusOr<Contents> ReadAll(const std::vector<std::string>& folders) {
  Contents contents;
  for (const std::string& folder : folders) {
    if (!IsFolder(folder)) continue;
    HLOFUZZ_ASSIGN_OR_RETURN(const auto paths, ListFiles(folder));
    for (const std::string& path : paths) {
      HLOFUZZ_ASSIGN_OR_RETURN(std::string content, ReadFile(path));
      if (content.size() > kLongestInput) {
        return Invalid(path,
                       ": larger than the limit of 1 MiB for a fuzzer's input");
      }
      contents.emplace(std::move(content), path);
    }
  }
  return contents;
}

struct SortedInputs {
  Contents kept;
  Contents failing;
};

// Returns how many there are. libFuzzer skips an empty one.
absl::StatusOr<int64_t> CopyInputs(const Contents& inputs, const fs::path& to) {
  HLOFUZZ_RETURN_IF_ERROR(CreateFolder(to));
  int64_t count = 0;
  for (const auto& [content, path] : inputs) {
    std::error_code error;
    if (!content.empty()) {
      fs::copy_file(path, to / absl::StrCat(++count), error);
    }
    if (error) {
      return Invalid(path.string(), ": cannot copy: ", error.message());
    }
  }
  return count;
}

// libFuzzer works on copies with plain relative names: it writes no file
// atomically, and starts its children through a shell without quoting.
absl::StatusOr<SortedInputs> Select(const Fuzzers& fuzzers,
                                    const Target& target, const Contents& base,
                                    const Contents& offered) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto scratch, ScratchFolder::Create());
  const fs::path& folder = scratch.path();
  HLOFUZZ_ASSIGN_OR_RETURN(const int64_t old_inputs,
                           CopyInputs(base, folder / "kept"));
  HLOFUZZ_ASSIGN_OR_RETURN(const int64_t new_inputs,
                           CopyInputs(offered, folder / "offered"));
  HLOFUZZ_RETURN_IF_ERROR(CreateFolder(folder / "failing"));
  HLOFUZZ_ASSIGN_OR_RETURN(auto command, fuzzers.CommandOf(target));
  std::error_code error;
  fs::create_symlink(fs::absolute(command[0]), folder / target.name(), error);

  // Edges alone, and not how often each is taken, keep a corpus small.
  command[0] = "./" + target.name();
  command[1] = "--known=none";
  command.insert(
      command.end(),
      {"--artifacts=failing", "--save-all", "-artifact_prefix=failing/",
       "-set_cover_merge=1", "-use_counters=0", "-merge_control_file=control",
       absl::StrCat("-max_len=", kLongestInput), "kept", "offered"});
  Subprocess merge;
  HLOFUZZ_RETURN_IF_ERROR(
      merge.Start(InEnvironmentOf(target, command), folder / "log", folder));
  HLOFUZZ_ASSIGN_OR_RETURN(const bool succeeded, merge.Wait());
  // It succeeds even if its children ran nothing.
  int64_t started = 0;
  const std::string control = ReadFile(folder / "control").value_or("");
  for (absl::string_view line : absl::StrSplit(control, '\n')) {
    started += absl::StartsWith(line, "STARTED ");
  }
  if (!succeeded || started != old_inputs + new_inputs) {
    return absl::InternalError(absl::StrCat(
        target.name(),
        " could not merge: ", EndOf(ReadFile(folder / "log").value_or(""))));
  }
  SortedInputs sorted;
  HLOFUZZ_ASSIGN_OR_RETURN(sorted.kept, ReadAll({folder / "kept"}));
  HLOFUZZ_ASSIGN_OR_RETURN(sorted.failing, ReadAll({folder / "failing"}));
  return sorted;
}

absl::StatusOr<CorpusChange> Summarize(const Contents& before,
                                       const SortedInputs& sorted,
                                       const std::string& folder) {
  HLOFUZZ_ASSIGN_OR_RETURN(const Contents after, ReadAll({folder}));
  CorpusChange change = {.inputs_before = std::ssize(before),
                         .inputs = std::ssize(after),
                         .failing = std::ssize(sorted.failing)};
  for (const auto& [content, path] : after) change.bytes += content.size();
  return change;
}

}  // namespace

absl::Status InputFolder::CheckVersion() const {
  const fs::path path = root_ / kVersionFile;
  if (std::error_code error; !fs::exists(path, error)) return absl::OkStatus();
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  if (int version = 0; absl::SimpleAtoi(WithoutByteOrderMark(text), &version) &&
                       version >= 1 && version <= kVersion) {
    return absl::OkStatus();
  }
  return Invalid(path.string(), ": format version '",
                 OneLine(absl::StripAsciiWhitespace(text), 20),
                 "' is not one that this release reads (up to ", kVersion, ")");
}

absl::Status InputFolder::Create(const Target& target) const {
  HLOFUZZ_RETURN_IF_ERROR(CheckVersion());
  HLOFUZZ_RETURN_IF_ERROR(CreateFolder(Of(target)));
  if (std::error_code error; fs::exists(root_ / kVersionFile, error)) {
    return absl::OkStatus();
  }
  return WriteFileAtomically(root_ / kVersionFile,
                             absl::StrCat(kVersion, "\n"));
}

absl::StatusOr<CorpusChange> MergeInputs(
    const Fuzzers& fuzzers, const Target& target, const InputFolder& seeds,
    const std::vector<std::string>& sources) {
  const std::string folder = seeds.Of(target);
  HLOFUZZ_ASSIGN_OR_RETURN(const Contents before, ReadAll({folder}));
  HLOFUZZ_ASSIGN_OR_RETURN(const Contents offered, ReadAll(sources));
  HLOFUZZ_ASSIGN_OR_RETURN(const SortedInputs sorted,
                           Select(fuzzers, target, before, offered));
  for (const auto& [content, path] : sorted.kept) {
    if (before.contains(content) || sorted.failing.contains(content)) {
      continue;
    }
    HLOFUZZ_RETURN_IF_ERROR(seeds.Create(target));
    HLOFUZZ_RETURN_IF_ERROR(
        WriteFileAtomically(folder / path.filename(), content));
  }
  return Summarize(before, sorted, folder);
}

absl::StatusOr<CorpusChange> PruneInputs(const Fuzzers& fuzzers,
                                         const Target& target,
                                         const InputFolder& seeds) {
  const std::string folder = seeds.Of(target);
  HLOFUZZ_ASSIGN_OR_RETURN(const Contents before, ReadAll({folder}));
  HLOFUZZ_ASSIGN_OR_RETURN(SortedInputs sorted,
                           Select(fuzzers, target, {}, before));
  // Taken out as it is found, so that a second copy goes.
  for (const auto& [content, path] : before) {
    if (sorted.failing.contains(content) || sorted.kept.extract(content)) {
      continue;
    }
    if (std::error_code error; !fs::remove(path, error)) {
      return Invalid(path.string(), ": cannot remove: ", error.message());
    }
  }
  return Summarize(before, sorted, folder);
}

}  // namespace hlofuzz
