#ifndef HLOFUZZ_RUNNER_FUZZING_ARTIFACT_FOLDER_H_
#define HLOFUZZ_RUNNER_FUZZING_ARTIFACT_FOLDER_H_

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "runner/fuzzing/artifacts.h"

namespace hlofuzz {

// The failing inputs of one target in a campaign. The target names each by its
// failure's id, and saves none under a name that is taken.
class ArtifactFolder {
 public:
  ArtifactFolder(const std::filesystem::path& campaign, const Target& target,
                 ArtifactTriage& triage, Results& results)
      : path_(campaign / "artifacts" / target.name()),
        unconfirmed_(campaign / "unconfirmed" / target.name()),
        target_(target),
        triage_(triage),
        results_(results) {}

  const std::filesystem::path& path() const { return path_; }
  // For each name that was triaged, the id of its finding or an empty text.
  const std::map<std::string, std::string>& findings() const {
    return findings_;
  }

  // Creates the folder, and triages what earlier campaigns left in it.
  absl::Status Open();
  absl::StatusOr<std::vector<std::string>> Untriaged() const;
  absl::Status Triage(const std::string& name);

 private:
  std::filesystem::path path_;
  std::filesystem::path unconfirmed_;
  Target target_;
  ArtifactTriage& triage_;
  Results& results_;
  std::map<std::string, std::string> findings_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_FUZZING_ARTIFACT_FOLDER_H_
