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

inline constexpr char kHowToGetXla[] =
    "this build has no XLA. To get it, install micromamba, mamba or conda and "
    "start hlofuzz with the ./hlofuzz of its checkout";

// How to get a subject that other builds have, or null for any other name.
const char* HowToGetSubject(absl::string_view name);

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_BUILTIN_H_
