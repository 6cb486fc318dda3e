#include "fuzz/options.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/files.h"

namespace hlofuzz {
namespace {

bool ReadFlag(const std::string& flag, const std::string& value,
              std::string& name, FuzzOptions& options) {
  const std::pair<const char*, std::string*> texts[] = {
      {"--target", &name},
      {"--known", &options.known_folder},
      {"--artifacts", &options.artifact_folder},
      {"--avoid", &options.avoided},
      {"--counters", &options.counters_file},
      {"--tally", &options.counters_file},  // Its name in earlier releases.
      {"--release", &options.released_program},
      {"--link-only", &options.linked_program},
      {"--link-in", &options.link_folder}};
  const std::pair<const char*, bool*> switches[] = {
      {"--no-known", &options.treat_known_as_new},
      {"--bytes-only", &options.mutates_bytes_only},
      {"--bare", &options.is_bare},
      {"--save-all", &options.saves_every_failure},
      {"--link-passes", &options.links_passes},
      {"--serve", &options.serves}};
  for (const auto& [spelling, text] : texts) {
    if (flag == spelling) return !(*text = value).empty();
  }
  for (const auto& [spelling, is_on] : switches) {
    if (flag == spelling) return *is_on = value.empty();
  }
  if (flag == "--time") return absl::ParseDuration(value, &options.time);
  if (flag == "--case-timeout") {
    return absl::ParseDuration(value, &options.limits.time);
  }
  return flag == "--memory-bytes" &&
         absl::SimpleAtoi(value, &options.limits.memory_bytes);
}

}  // namespace

absl::StatusOr<FuzzOptions> ReadFuzzOptions(
    const std::vector<std::string>& arguments,
    const std::vector<Target>& targets) {
  FuzzOptions options = {.known_folder = SharedFile("corpus/known")};
  std::string name = std::filesystem::path(arguments[0]).filename();
  for (const std::string& argument : arguments) {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(argument, absl::MaxSplits('=', 1));
    if (absl::StartsWith(argument, "--") &&
        !ReadFlag(parts.first, parts.second, name, options)) {
      return Invalid("cannot use ", argument,
                     ". Beside libFuzzer's flags (-help=1), there are "
                     "--no-known, --known=DIR, --bytes-only and --target=NAME");
    }
  }
  for (const Target& target : targets) {
    if (target.name() == name) options.target = target;
  }
  if (options.target.property == nullptr && !options.serves &&
      options.link_folder.empty()) {
    return Invalid("no target is named '", name,
                   "'; 'hlofuzz list' shows the names for --target=NAME");
  }
  return options;
}

}  // namespace hlofuzz
