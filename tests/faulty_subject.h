#ifndef HLOFUZZ_TESTS_FAULTY_SUBJECT_H_
#define HLOFUZZ_TESTS_FAULTY_SUBJECT_H_

#include <string>
#include <utility>

#include "subject/subject.h"

namespace hlofuzz {

// Another subject with one fault, which faulty_subject.cc knows by its name.
class FaultySubject : public Subject {
 public:
  FaultySubject(const Subject& sound, std::string name, std::string fault)
      : sound_(sound), name_(std::move(name)), fault_(std::move(fault)) {}

  std::string name() const override { return name_; }
  std::string description() const override { return "with a planted fault"; }
  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override;

 private:
  const Subject& sound_;
  std::string name_;
  std::string fault_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_TESTS_FAULTY_SUBJECT_H_
