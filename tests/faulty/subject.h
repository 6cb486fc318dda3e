#ifndef HLOFUZZ_TESTS_FAULTY_SUBJECT_H_
#define HLOFUZZ_TESTS_FAULTY_SUBJECT_H_

#include <string>
#include <utility>
#include <vector>

#include "tests/faulty/parts.h"
#include "tests/faulty/passes.h"

namespace hlofuzz {

// Another subject with one fault, which one of the files faulty_*.cc knows by
// its name.
class FaultySubject : public Subject {
 public:
  FaultySubject(const Subject& sound, std::string name, std::string fault);

 private:
  std::string fault_;
  FaultyParts parts_;
  std::unique_ptr<Graphs> graphs_;
  std::unique_ptr<Passes> passes_;
};

// The built-in subjects, and copies of native that are named after their
// faults.
std::vector<const Subject*> SoundAndFaultySubjects();

}  // namespace hlofuzz

#endif  // HLOFUZZ_TESTS_FAULTY_SUBJECT_H_
