#include "cli/raw_inputs.h"

#include "absl/strings/ascii.h"
#include "runner/fuzzing/fuzzers.h"
#include "subject/builtin.h"
#include "triage/own_readers.h"

namespace hlofuzz {

std::optional<RawInput> RecognizeRawInput(
    const std::filesystem::path& path,
    const std::vector<const Subject*>& subjects) {
  if (path.extension() == ".log") return std::nullopt;
  const auto folder =
      std::filesystem::absolute(path).lexically_normal().parent_path();
  const std::string name = path.filename(), inner = folder.filename(),
                    outer = folder.parent_path().filename();
  for (const Target& target : TargetsOf(subjects, AllFuzzedProperties())) {
    if (inner == target.name()) {
      return RawInput{target.property, target.subject->name()};
    }
  }
  const bool is_artifact = IsWrittenByLibFuzzer(name);
  if (const Property* property = FindFuzzedProperty(inner)) {
    return RawInput{property, "", !is_artifact};
  }
  if (const Property* property = FindFuzzedProperty(outer);
      property != nullptr &&
      (HowToGetSubject(inner) != nullptr ||
       std::ranges::count(subjects, inner, &Subject::name) > 0)) {
    return RawInput{property, inner, !is_artifact};
  }
  // libFuzzer names the inputs of a corpus by their SHA-1.
  if (is_artifact ||
      (name.size() == 40 && std::ranges::all_of(name, absl::ascii_isxdigit))) {
    return RawInput{};
  }
  return std::nullopt;
}

}  // namespace hlofuzz
