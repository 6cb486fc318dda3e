#include "variants/sources.h"

#include "base/files.h"
#include "base/text.h"
#include "properties/component.h"
#include "subject/builtin.h"

namespace hlofuzz {

bool IsAimedAt(const Component& component, const SourceFile& file) {
  return std::ranges::any_of(component.xla_files, [&](const std::string& glob) {
    return MatchesGlob(glob, file.name);
  });
}

const Component* ComponentOfFile(const SourceFile& file) {
  const Component* last = nullptr;
  for (const Component* component : AllComponents()) {
    if (IsAimedAt(*component, file)) last = component;
  }
  return last;
}

const Component* CostlyComponentOf(const SourceFile& file) {
  const Component* component = ComponentOfFile(file);
  return component != nullptr && component->is_costly() ? component : nullptr;
}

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
