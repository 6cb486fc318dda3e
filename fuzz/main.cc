#include "fuzz/engine.h"
#include "subject/builtin.h"

std::vector<const hlofuzz::Subject*> hlofuzz::FuzzedSubjects() {
  return BuiltinSubjects();
}
