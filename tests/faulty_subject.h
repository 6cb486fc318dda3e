#ifndef HLOFUZZ_TESTS_FAULTY_SUBJECT_H_
#define HLOFUZZ_TESTS_FAULTY_SUBJECT_H_

#include <string>
#include <utility>
#include <vector>

#include "tests/faulty_parts.h"
#include "tests/faulty_passes.h"

namespace hlofuzz {

// Another subject with one fault, which one of the files faulty_*.cc knows by
// its name.
class FaultySubject : public Subject {
 public:
  FaultySubject(const Subject& sound, std::string name, std::string fault)
      : sound_(sound),
        name_(std::move(name)),
        fault_(std::move(fault)),
        parts_(sound, fault_),
        passes_(NewFaultyPasses(sound.passes(), fault_)) {}

  std::string name() const override { return name_; }
  std::string description() const override { return "with a planted fault"; }
  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override;
  const Loader* loader() const override { return parts_.loader.get(); }
  const Builder* builder() const override { return parts_.builder.get(); }
  const Trackers* trackers() const override { return parts_.trackers.get(); }
  const Tokens* tokens() const override { return parts_.tokens.get(); }
  const Passes* passes() const override { return passes_.get(); }

 private:
  const Subject& sound_;
  std::string name_;
  std::string fault_;
  FaultyParts parts_;
  std::unique_ptr<Passes> passes_;
};

// The built-in subjects, and copies of native that are named after their
// faults.
std::vector<const Subject*> SoundAndFaultySubjects();

}  // namespace hlofuzz

#endif  // HLOFUZZ_TESTS_FAULTY_SUBJECT_H_
