// Folders of fuzzers' inputs: the checked-in seeds, and a campaign's corpus.
// Both hold PROPERTY/SUBJECT/FILE. See docs/formats.md.

#ifndef HLOFUZZ_RUNNER_FUZZING_CORPUS_H_
#define HLOFUZZ_RUNNER_FUZZING_CORPUS_H_

#include <filesystem>
#include <string>
#include <vector>

#include "runner/fuzzing/fuzzers.h"

namespace hlofuzz {

class InputFolder {
 public:
  static constexpr int kVersion = 1;
  static constexpr char kVersionFile[] = "hlofuzz-corpus";

  explicit InputFolder(std::filesystem::path root) : root_(std::move(root)) {}

  // With the inputs of every subject.
  std::string Of(const Property& property) const {
    return root_ / property.name;
  }
  std::string Of(const Target& target) const {
    return root_ / target.property->name / target.subject->name();
  }

  // Refuses the format of a later release. The folder needn't exist.
  absl::Status CheckVersion() const;
  // Makes room for a target's inputs.
  absl::Status Create(const Target& target) const;

 private:
  std::filesystem::path root_;
};

struct CorpusChange {
  int64_t inputs_before = 0;
  int64_t inputs = 0;
  int64_t bytes = 0;
  // Those that fail, as a known defect or a new one, are never added or
  // removed.
  int64_t failing = 0;
};

// Adds those inputs from the source folders that reach a new edge.
absl::StatusOr<CorpusChange> MergeInputs(
    const Fuzzers& fuzzers, const Target& target, const InputFolder& seeds,
    const std::vector<std::string>& sources);

// Removes the inputs that the others leave no edge to.
absl::StatusOr<CorpusChange> PruneInputs(const Fuzzers& fuzzers,
                                         const Target& target,
                                         const InputFolder& seeds);

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_FUZZING_CORPUS_H_
