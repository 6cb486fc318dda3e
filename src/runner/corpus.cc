#include "runner/corpus.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "base/files.h"
#include "base/text.h"
#include "runner/subprocess.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

// Each file's content, with its paths.
using Contents = std::multimap<std::string, fs::path>;

absl::StatusOr<Contents> ReadAll(const std::string& folder) {
  Contents contents;
  if (!IsFolder(folder)) return contents;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto paths, ListFiles(folder));
  for (const std::string& path : paths) {
    HLOFUZZ_ASSIGN_OR_RETURN(std::string content, ReadFile(path));
    contents.emplace(std::move(content), path);
  }
  return contents;
}

struct Selection {
  Contents kept;
  Contents failing;
};

// libFuzzer works on copies, since it writes no file atomically.
absl::StatusOr<Selection> Select(const Fuzzers& fuzzers, const Target& target,
                                 const std::string& base,
                                 const std::vector<std::string>& sources,
                                 const fs::path& scratch) {
  const fs::path kept = scratch / "kept", failing = scratch / "failing";
  HLOFUZZ_RETURN_IF_ERROR(CreateFolder(kept));
  HLOFUZZ_RETURN_IF_ERROR(CreateFolder(failing));
  std::error_code error;
  if (IsFolder(base)) fs::copy(base, kept, fs::copy_options::recursive, error);
  if (error) return Invalid(base, ": cannot copy: ", error.message());

  HLOFUZZ_ASSIGN_OR_RETURN(auto command, fuzzers.CommandOf(target));
  // Edges alone, and not how often each is taken, keep a corpus small. No
  // input is cut short.
  command.insert(
      command.end(),
      {"--artifacts=" + failing.string(), "--save-all", "-set_cover_merge=1",
       "-use_counters=0", "-max_len=1048576",
       "-artifact_prefix=" + (failing / "").string(),
       "-merge_control_file=" + (scratch / "control").string(), kept});
  for (const std::string& source : sources) {
    command.push_back(fs::absolute(source, error));
  }
  const std::string log = scratch / "log";
  Subprocess merge;
  HLOFUZZ_RETURN_IF_ERROR(merge.Start(command, log));
  HLOFUZZ_ASSIGN_OR_RETURN(const bool succeeded, merge.Wait());
  if (!succeeded) {
    return absl::InternalError(absl::StrCat(target.name(), " could not merge: ",
                                            EndOf(ReadFile(log).value_or(""))));
  }
  Selection selection;
  HLOFUZZ_ASSIGN_OR_RETURN(selection.kept, ReadAll(kept));
  HLOFUZZ_ASSIGN_OR_RETURN(selection.failing, ReadAll(failing));
  return selection;
}

absl::StatusOr<CorpusChange> Summarize(const Contents& before,
                                       const Selection& selection,
                                       const std::string& folder) {
  HLOFUZZ_ASSIGN_OR_RETURN(const Contents after, ReadAll(folder));
  CorpusChange change = {.inputs_before = std::ssize(before),
                         .inputs = std::ssize(after),
                         .failing = std::ssize(selection.failing)};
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
    const std::vector<std::string>& sources, const fs::path& scratch) {
  const std::string folder = seeds.Of(target);
  HLOFUZZ_ASSIGN_OR_RETURN(const Contents before, ReadAll(folder));
  HLOFUZZ_ASSIGN_OR_RETURN(const Selection selection,
                           Select(fuzzers, target, folder, sources, scratch));
  for (const auto& [content, path] : selection.kept) {
    if (before.contains(content) || selection.failing.contains(content))
      continue;
    HLOFUZZ_RETURN_IF_ERROR(seeds.Create(target));
    HLOFUZZ_RETURN_IF_ERROR(
        WriteFileAtomically(folder / path.filename(), content));
  }
  return Summarize(before, selection, folder);
}

absl::StatusOr<CorpusChange> PruneInputs(const Fuzzers& fuzzers,
                                         const Target& target,
                                         const InputFolder& seeds,
                                         const fs::path& scratch) {
  const std::string folder = seeds.Of(target);
  HLOFUZZ_ASSIGN_OR_RETURN(const Contents before, ReadAll(folder));
  HLOFUZZ_ASSIGN_OR_RETURN(Selection selection,
                           Select(fuzzers, target, "", {folder}, scratch));
  // Taken out as it is found, so that a second copy goes.
  for (const auto& [content, path] : before) {
    if (selection.failing.contains(content) ||
        selection.kept.extract(content)) {
      continue;
    }
    if (std::error_code error; !fs::remove(path, error)) {
      return Invalid(path.string(), ": cannot remove: ", error.message());
    }
  }
  return Summarize(before, selection, folder);
}

}  // namespace hlofuzz
