#include "fuzz/subjects.h"
#include "tests/faulty/subject.h"

std::vector<const hlofuzz::Subject*> hlofuzz::FuzzedSubjects() {
  return SoundAndFaultySubjects();
}
