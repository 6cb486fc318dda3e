#include "fuzz/subjects.h"
#include "subject/builtin.h"

std::vector<const hlofuzz::Subject*> hlofuzz::FuzzedSubjects() {
  return BuiltinSubjects();
}
