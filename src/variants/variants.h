#ifndef HLOFUZZ_VARIANTS_VARIANTS_H_
#define HLOFUZZ_VARIANTS_VARIANTS_H_

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "base/folders.h"
#include "variants/sources.h"

namespace hlofuzz {

// A folder in which this program is built again with other copies of some
// source files. cmake/variant/ does the work.
class Variants {
 public:
  // Each program's copies, by its name.
  using Programs = std::map<std::string, Sources>;

  // `purpose` is "overlay", "bench", "faults" or "coverage". `base` is the
  // build folder whose libraries are linked.
  Variants(std::string purpose, const std::string& name,
           const std::filesystem::path& base = BaseFolder());

  // That of the program as it was built, also when called in a variant.
  static std::filesystem::path BaseFolder();
  static std::filesystem::path BaseProgram() {
    return BaseFolder() / "bin/hlofuzz";
  }

  // Takes the place of the folder's earlier programs, and compiles only what
  // changed. Returns false if any didn't build; that one is then missing. Other
  // processes wait for the folder until this object is gone.
  absl::StatusOr<bool> Build(const Programs& programs, int jobs);

  const std::filesystem::path& folder() const { return folder_; }
  std::string PathOf(const std::string& program) const {
    return folder_ / "bin" / program;
  }
  std::string LogPath() const { return folder_ / "build.log"; }
  // The first of the compiler's and the linker's errors.
  std::vector<std::string> Errors() const;
  // What the program's copies define for others to call.
  absl::StatusOr<std::vector<std::string>> FunctionsOf(
      const std::string& program) const;

  // Runs one of the build's tools, such as "llvm-cov", and gives what it
  // printed.
  absl::StatusOr<std::string> RunTool(std::vector<std::string> command) const;

 private:
  absl::Status Lock();
  absl::Status Stage(const Programs& programs) const;

  std::string purpose_;
  std::filesystem::path base_;
  std::filesystem::path folder_;
  std::optional<FolderLock> lock_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_VARIANTS_VARIANTS_H_
