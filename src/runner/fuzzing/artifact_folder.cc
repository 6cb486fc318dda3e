#include "runner/fuzzing/artifact_folder.h"

#include "base/files.h"

namespace hlofuzz {

namespace fs = std::filesystem;

absl::Status ArtifactFolder::Open() {
  HLOFUZZ_RETURN_IF_ERROR(CreateFolder(path_));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto names, Untriaged());
  for (const std::string& name : names) HLOFUZZ_RETURN_IF_ERROR(Triage(name));
  // An input may have become a known defect since. Under its old name, it would
  // hide any other failure with that signature.
  for (const auto& [name, id] : std::exchange(findings_, {})) {
    if (id.empty()) continue;
    std::error_code error;
    fs::rename(path_ / name, path_ / id, error);
    if (error) return Invalid((path_ / name).string(), ": ", error.message());
    findings_[id] = id;
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> ArtifactFolder::Untriaged() const {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto paths, ListFiles(path_));
  std::vector<std::string> names;
  for (const fs::path path : paths) {
    if (path.extension() != ".tmp" && !findings_.contains(path.filename())) {
      names.push_back(path.filename());
    }
  }
  return names;
}

absl::Status ArtifactFolder::Triage(const std::string& name) {
  if (findings_.contains(name)) return absl::OkStatus();
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string input, ReadFile(path_ / name));
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string id,
                           triage_.Consider(target_, input));
  findings_[name] = id;
  if (!id.empty()) return absl::OkStatus();
  HLOFUZZ_RETURN_IF_ERROR(WriteFileAtomically(unconfirmed_ / name, input));
  std::error_code ignored;
  fs::remove(path_ / name, ignored);
  results_.warnings.push_back(
      absl::StrCat((unconfirmed_ / name).string(),
                   " doesn't fail when it is run alone within the limits"));
  return absl::OkStatus();
}

}  // namespace hlofuzz
