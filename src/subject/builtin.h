#ifndef HLOFUZZ_SUBJECT_BUILTIN_H_
#define HLOFUZZ_SUBJECT_BUILTIN_H_

#include <vector>

#include "subject/subject.h"

namespace hlofuzz {

const Subject& NativeSubject();
// Defined only in a build with XLA.
const Subject& XlaSubject();

inline std::vector<const Subject*> BuiltinSubjects() {
#ifdef HLOFUZZ_WITH_XLA
  return {&XlaSubject(), &NativeSubject()};
#else
  return {&NativeSubject()};
#endif
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_BUILTIN_H_
