#include "variants/sources.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "base/files.h"

namespace hlofuzz {

absl::StatusOr<SourceFile> ReadOriginal(const std::string& name) {
  HLOFUZZ_ASSIGN_OR_RETURN(std::string text, ReadFile(SharedFile(name)));
  return SourceFile{name, std::move(text)};
}

absl::StatusOr<Sources> ReadComponentSources(const std::string& subject) {
  std::vector<std::string> names;
  if (subject == "xla") {
    names = {"xla/hlo/analysis/hlo_reachability.cc",
             "xla/hlo/ir/hlo_schedule.cc", "xla/service/hlo_domain_map.cc",
             "xla/service/hlo_domain_remover.cc",
             "xla/service/hlo_domain_verifier.cc"};
  } else if (subject == "native") {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto paths, ListFiles(SharedFile(subject)));
    for (const std::string& path : paths) {
      if (absl::EndsWith(path, ".cc") && !absl::EndsWith(path, "_test.cc")) {
        names.push_back(subject / std::filesystem::path(path).filename());
      }
    }
  }
  Sources sources;
  for (const std::string& name : names) {
    HLOFUZZ_ASSIGN_OR_RETURN(sources.emplace_back(), ReadOriginal(name));
  }
  return sources;
}

}  // namespace hlofuzz
