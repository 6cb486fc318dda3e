#include "variants/sources.h"

#include "base/files.h"
#include "subject/builtin.h"

namespace hlofuzz {

absl::StatusOr<SourceFile> ReadOriginal(const std::string& name) {
  HLOFUZZ_ASSIGN_OR_RETURN(std::string text, ReadFile(SharedFile(name)));
  return SourceFile{name, std::move(text)};
}

const SourceCode* SourceCodeOf(const std::string& subject) {
  const Subject* found = FindSubject(BuiltinSubjects(), subject);
  return found == nullptr ? nullptr : found->Get<SourceCode>();
}

absl::StatusOr<Sources> ReadComponentSources(const std::string& subject) {
  Sources sources;
  const SourceCode* code = SourceCodeOf(subject);
  if (code == nullptr) return sources;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto names, code->list_files());
  for (const std::string& name : names) {
    HLOFUZZ_ASSIGN_OR_RETURN(sources.emplace_back(), ReadOriginal(name));
  }
  return sources;
}

}  // namespace hlofuzz
