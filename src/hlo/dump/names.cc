#include "hlo/dump/names.h"

#include <filesystem>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"

namespace hlofuzz {

std::optional<DumpName> DumpName::Of(const std::string& path) {
  const std::filesystem::path file = path;
  std::vector<std::string> parts =
      absl::StrSplit(file.filename().string(), '.');
  if (!absl::StartsWith(parts[0], "module_")) return std::nullopt;
  DumpName name = {.program = file.parent_path() / parts[0],
                   .is_text = parts.back() == "txt"};
  if (std::ranges::count(parts, "snapshot") +
              std::ranges::count(parts, "hlo_unoptimized_snapshot") >
          0 &&
      parts.back() == "pb") {
    name.kind = Kind::kSnapshot;
    return name;
  }
  const size_t with_extensions = parts.size();
  while (IsOneOf(parts.back(), {"txt", "hlo", "pb", "gz"})) parts.pop_back();
  if (parts.size() < 3 || parts.size() == with_extensions) return std::nullopt;
  absl::string_view after = parts.rbegin()[1], before = parts.back();
  if (before == "before_optimizations") return name;
  if (absl::EndsWith(before, "after_optimizations")) {
    name.kind = Kind::kOutput;
    return name;
  }
  if (!absl::ConsumePrefix(&after, "after_") ||
      !absl::ConsumePrefix(&before, "before_"))
    return std::nullopt;
  name.kind = Kind::kPass;
  name.pipeline = parts.rbegin()[2];
  name.after = std::string(after);
  name.before = std::string(before);
  return name;
}

}  // namespace hlofuzz
