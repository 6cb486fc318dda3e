#ifndef HLOFUZZ_PROPERTIES_SESSION_H_
#define HLOFUZZ_PROPERTIES_SESSION_H_

#include <initializer_list>
#include <memory>

#include "hlo/editor.h"
#include "properties/property.h"
#include "reference/schedule.h"

namespace hlofuzz {

// An error if the case has a step of another kind.
absl::Status AllowOnly(const Case& test_case,
                       std::initializer_list<Verb> verbs);

// The threads that the case confines an operation to.
inline Threads ThreadsOf(const Case& test_case) {
  return test_case.AllSettings(Verb::kOnlyThread);
}
inline constexpr char kNoThreads[] =
    "the subject cannot confine itself to some execution threads";

// Returns false if the subject cannot run the case.
inline bool SelectThreads(const Case& test_case, LoadedModule& loaded) {
  return !test_case.Has(Verb::kOnlyThread) ||
         loaded.SelectThreads(ThreadsOf(test_case));
}

// A module, and a subject's copy of it, that are edited together.
class Session {
 public:
  explicit Session(const Module& module) : editor_(module) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  absl::Status Load(const Subject& subject);
  absl::StatusOr<Edit> Apply(const Step& step);

  const Editor& editor() const { return editor_; }
  const Module& module() const { return editor_.module(); }
  LoadedModule& loaded() { return *loaded_; }

 private:
  Editor editor_;
  std::unique_ptr<LoadedModule> loaded_;
};

// Puts the step before an error.
absl::Status InStep(const Step& step, const absl::Status& status);

std::string DescribeList(const Module& module, IdSpan ids);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_SESSION_H_
