#include "subject/subject.h"

namespace hlofuzz {

// NOLINTNEXTLINE(misc-no-recursion): the old methods then don't come back here.
const void* Subject::Find(const void* key) const {
  for (const Subject* next = this; next != nullptr; next = next->base_) {
    for (const auto& [offered, capability] : next->capabilities_) {
      if (offered == key) return capability;
    }
    if (next->has_old_methods_) return next->FindByOldMethods(key);
  }
  return nullptr;
}

const Subject* FindSubject(absl::Span<const Subject* const> subjects,
                           absl::string_view name) {
  for (const Subject* subject : subjects) {
    if (subject->name() == name) return subject;
  }
  return nullptr;
}

}  // namespace hlofuzz
