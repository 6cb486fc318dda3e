// The source files of the subjects.

#ifndef HLOFUZZ_VARIANTS_SOURCES_H_
#define HLOFUZZ_VARIANTS_SOURCES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "subject/origin.h"

namespace hlofuzz {

struct SourceFile {
  // Starts with its subject, as in "xla/hlo/ir/hlo_schedule.cc" or
  // "native/schedule.cc".
  std::string name;
  std::string text;

  std::string subject() const { return name.substr(0, name.find('/')); }
};
using Sources = std::vector<SourceFile>;

struct Component;
bool IsAimedAt(const Component& component, const SourceFile& file);
// The last of those, which is the most particular. Null if there is none.
const Component* ComponentOfFile(const SourceFile& file);
// The same, if it is costly. Its files are large, and its cases too rare in a
// plain run.
const Component* CostlyComponentOf(const SourceFile& file);

// As XLA's package or this project has it.
absl::StatusOr<SourceFile> ReadOriginal(const std::string& name);

// Null unless it is a built-in subject that has some.
const SourceCode* SourceCodeOf(const std::string& subject);
// The files that it lists.
absl::StatusOr<Sources> ReadComponentSources(const std::string& subject);

}  // namespace hlofuzz

#endif  // HLOFUZZ_VARIANTS_SOURCES_H_
