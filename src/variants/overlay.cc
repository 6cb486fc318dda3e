#include "variants/overlay.h"

#include <algorithm>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/files.h"
#include "base/text.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

constexpr char kProgram[] = "hlofuzz";
constexpr char kPackaged[] = "packaged";

constexpr char kMisfit[] =
    "doesn't fit the packaged XLA, that of TensorFlow 2.19.1";
constexpr size_t kMostEditedFiles = 64;

// The library was compiled with the packaged headers, so only those can change
// whose users, as far as the properties reach them, are compiled again.
const std::map<std::string, std::vector<std::string>>& UsersOfHeaders() {
  static const auto& users =
      *new std::map<std::string, std::vector<std::string>>{
          {"xla/hlo/analysis/hlo_dfs_reachability.h",
           {"hlo_dfs_reachability.cc"}},
          {"xla/hlo/analysis/hlo_reachability.h", {"hlo_reachability.cc"}},
          {"xla/hlo/ir/hlo_schedule.h", {"hlo_schedule.cc"}},
          {"xla/service/hlo_domain_map.h",
           {"hlo_domain_map.cc", "hlo_domain_remover.cc",
            "hlo_domain_verifier.cc"}},
          {"xla/service/hlo_domain_remover.h", {"hlo_domain_remover.cc"}},
          {"xla/service/hlo_domain_verifier.h",
           {"hlo_domain_remover.cc", "hlo_domain_verifier.cc"}}};
  return users;
}

bool IsHeader(const SourceFile& file) {
  return absl::EndsWith(file.name, ".h");
}

// An editor's own files, and those of XLA's tests, are no part of a patch.
bool IsSource(const fs::path& path) {
  const std::string name = path.filename();
  return IsOneOf(path.extension().string(), {".cc", ".h"}) &&
         !absl::StartsWith(name, ".") && !absl::EndsWith(name, "_test.cc");
}

int SharedEnding(const fs::path& a, const fs::path& b) {
  const std::vector<fs::path> these(a.begin(), a.end());
  const std::vector<fs::path> those(b.begin(), b.end());
  return std::mismatch(these.rbegin(), these.rend(), those.rbegin(),
                       those.rend())
             .first -
         these.rbegin();
}

class Package {
 public:
  absl::Status List() {
    const fs::path root = SharedFile("xla");
    HLOFUZZ_ASSIGN_OR_RETURN(const auto paths, ListFiles(root));
    for (const fs::path path : paths) {
      names_.emplace(path.filename(), "xla" / path.lexically_relative(root));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> NameOf(const fs::path& copy) const {
    std::map<int, std::vector<std::string>> by_likeness;
    for (auto [entry, end] = names_.equal_range(copy.filename()); entry != end;
         ++entry) {
      by_likeness[SharedEnding(fs::absolute(copy), entry->second)].push_back(
          entry->second);
    }
    if (by_likeness.empty())
      return Invalid(kMisfit, ", which has no file of this name");
    std::vector<std::string> best = by_likeness.rbegin()->second;
    // A header that has moved leaves one behind that only includes it, and a
    // backend may have a pass of the same name.
    for (const std::string& name : best) {
      if (UsersOfHeaders().contains(name) ||
          Overlay::AimedAt({name}) != nullptr)
        return name;
    }
    if (best.size() == 1) return best[0];
    return Invalid("it could be ", absl::StrJoin(best, " or "),
                   "; give it the folders that it has in XLA");
  }

 private:
  std::multimap<std::string, std::string> names_;
};

std::string Normalized(absl::string_view text) {
  return absl::StrReplaceAll(WithoutByteOrderMark(text), {{"\r\n", "\n"}});
}

}  // namespace

absl::StatusOr<Overlay> Overlay::Read(const std::string& path) {
  if (!IsFolder(path)) HLOFUZZ_RETURN_IF_ERROR(ReadFile(path).status());
  HLOFUZZ_ASSIGN_OR_RETURN(std::vector<std::string> copies, ListFiles(path));
  std::erase_if(copies,
                [](const std::string& copy) { return !IsSource(copy); });
  if (copies.empty())
    return Invalid(path, ": the overlay has no .cc or .h file");
  Package package;
  HLOFUZZ_RETURN_IF_ERROR(package.List());

  Overlay overlay(path);
  std::map<std::string, std::string> copy_of;
  for (const std::string& copy : copies) {
    const absl::StatusOr<std::string> name = package.NameOf(copy);
    HLOFUZZ_RETURN_IF_ERROR(At(copy, name.status()));
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(copy));
    HLOFUZZ_ASSIGN_OR_RETURN(const SourceFile original, ReadOriginal(*name));
    SourceFile edited = {*name, Normalized(text)};
    if (edited.text == Normalized(original.text)) continue;
    if (!copy_of.emplace(*name, copy).second) {
      return Invalid(copy, " and ", copy_of[*name], " are both copies of ",
                     *name);
    }
    if (IsHeader(edited) && !UsersOfHeaders().contains(*name)) {
      return Invalid(
          copy,
          ": this header cannot be overlaid, since the rest of the library is "
          "compiled with the packaged one. Those of the reachability, schedule "
          "and domain classes can");
    }
    overlay.edited_.push_back(std::move(edited));
    if (overlay.edited_.size() > kMostEditedFiles) {
      return Invalid(path, ": ", kMisfit, ": over ", kMostEditedFiles,
                     " files differ from it");
    }
  }
  return overlay;
}

const Component* Overlay::AimedAt(const SourceFile& file) {
  return ComponentOfFile(file);
}

bool Overlay::IsUsedByAll(const SourceFile& file) {
  return std::ranges::any_of(
      std::array{"xla/hlo/ir/*", "xla/layout*", "xla/literal*", "xla/shape*"},
      [&](const char* glob) { return MatchesGlob(glob, file.name); });
}

bool Overlay::Patches(const Component& component) const {
  return std::ranges::any_of(edited_, [&](const SourceFile& file) {
    return IsAimedAt(component, file);
  });
}

Variants Overlay::Folder(bool fuzzers) const {
  std::error_code error;
  const std::string place = fs::weakly_canonical(fs::absolute(path_), error);
  return {
      "overlay", absl::StrFormat("overlay-%08x", StableHash(place) >> 32),
      fuzzers ? Variants::BaseFolder() / "sanitized" : Variants::BaseFolder()};
}

std::string Overlay::ProgramPath() const {
  return Folder(false).PathOf(kProgram);
}

std::string Overlay::FuzzersFolder() const {
  return Folder(true).folder() / "fuzzers";
}

absl::StatusOr<Sources> Overlay::ToCompile() const {
  Sources sources = edited_;
  for (const SourceFile& file : edited_) {
    if (!IsHeader(file)) continue;
    for (const std::string& user : UsersOfHeaders().at(file.name)) {
      const std::string name = fs::path(file.name).replace_filename(user);
      if (std::ranges::count(sources, name, &SourceFile::name) > 0) continue;
      HLOFUZZ_ASSIGN_OR_RETURN(sources.emplace_back(), ReadOriginal(name));
    }
  }
  return sources;
}

absl::Status Overlay::Build(Variants& variants,
                            const Variants::Programs& programs,
                            int jobs) const {
  HLOFUZZ_ASSIGN_OR_RETURN(const bool built, variants.Build(programs, jobs));
  if (built) return absl::OkStatus();
  const std::vector<std::string> errors = variants.Errors();
  if (errors.empty())
    return absl::InternalError(variants.LogPath() +
                               ": the overlay was not built");
  return Invalid(path_, ": the overlay has a mistake, or ", kMisfit, ": ",
                 absl::StrJoin(errors, "; "),
                 ". The compiler's whole output is in ", variants.LogPath());
}

absl::Status Overlay::BuildProgram(int jobs) const {
  Variants variants = Folder(false);
  return BuildBoth(variants, /*needs_packaged=*/false, jobs);
}

absl::StatusOr<std::array<std::string, 2>> Overlay::BuildBenchmarks(
    int jobs) const {
  Variants variants("bench",
                    Folder(false).folder().filename().string() + "-bench");
  HLOFUZZ_RETURN_IF_ERROR(BuildBoth(variants, /*needs_packaged=*/true, jobs));
  return std::array{variants.PathOf(kPackaged), variants.PathOf(kProgram)};
}

absl::Status Overlay::BuildBoth(Variants& variants, bool needs_packaged,
                                int jobs) const {
  Variants::Programs programs;
  HLOFUZZ_ASSIGN_OR_RETURN(programs[kProgram], ToCompile());
  // With its header, a function may go for good.
  const bool may_drop_functions = std::ranges::any_of(edited_, IsHeader);
  if (needs_packaged || !may_drop_functions) {
    for (const SourceFile& file : programs[kProgram]) {
      HLOFUZZ_ASSIGN_OR_RETURN(programs[kPackaged].emplace_back(),
                               ReadOriginal(file.name));
    }
  }
  HLOFUZZ_RETURN_IF_ERROR(Build(variants, programs, jobs));
  if (may_drop_functions) return absl::OkStatus();
  HLOFUZZ_ASSIGN_OR_RETURN(const auto defined, variants.FunctionsOf(kProgram));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto needed, variants.FunctionsOf(kPackaged));
  for (const std::string& function : needed) {
    if (std::ranges::count(defined, function) > 0) continue;
    // Nothing would say that the library's own copy is the one that runs.
    return Invalid(path_, ": the overlay ", kMisfit, ": it doesn't define ",
                   function);
  }
  return absl::OkStatus();
}

absl::Status Overlay::BuildFuzzers(int jobs) const {
  HLOFUZZ_ASSIGN_OR_RETURN(const Sources sources, ToCompile());
  Variants variants = Folder(true);
  return Build(variants, {{"fuzzers_program", sources}}, jobs);
}

}  // namespace hlofuzz
