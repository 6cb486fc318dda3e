// Which of a program's instructions were judged. It goes by names, which pieces
// and bodies keep.

#ifndef HLOFUZZ_MODELS_COVERAGE_H_
#define HLOFUZZ_MODELS_COVERAGE_H_

#include <map>

#include "absl/container/flat_hash_set.h"
#include "hlo/module.h"

namespace hlofuzz::models {

class Coverage {
 public:
  explicit Coverage(const Module& module) : module_(module) {}

  void AddJudged(const Module& part, IdSpan ids);
  // All that these instructions call is judged too, if it is among `called`,
  // and otherwise hasn't run.
  void AddCallees(const Module& part, IdSpan ids,
                  absl::Span<const std::string> called);
  void AddNotRun(const std::string& computation) {
    not_run_.insert(computation);
  }
  void NoteReason(const std::string& reason, int64_t instructions) {
    reasons_[reason] += instructions;
  }

  // Those that were judged, and all that compute something and may have run.
  std::pair<int64_t, int64_t> Count() const;
  std::string MainReason() const;

 private:
  const Module& module_;
  absl::flat_hash_set<std::string> judged_;
  // Of computations.
  absl::flat_hash_set<std::string> not_run_;
  std::map<std::string, int64_t> reasons_;
};

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_COVERAGE_H_
