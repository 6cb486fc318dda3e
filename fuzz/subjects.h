#ifndef HLOFUZZ_FUZZ_SUBJECTS_H_
#define HLOFUZZ_FUZZ_SUBJECTS_H_

#include <vector>

#include "subject/subject.h"

namespace hlofuzz {

// Each program of targets defines it. The name that the program is started by
// selects a subject and a property, as in "xla-proto-load".
std::vector<const Subject*> FuzzedSubjects();

}  // namespace hlofuzz

#endif  // HLOFUZZ_FUZZ_SUBJECTS_H_
