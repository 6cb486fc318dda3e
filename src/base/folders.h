// Folders that belong to this process for a while.

#ifndef HLOFUZZ_BASE_FOLDERS_H_
#define HLOFUZZ_BASE_FOLDERS_H_

#include <filesystem>
#include <string>
#include <utility>

#include "absl/status/statusor.h"

namespace hlofuzz {

// A new empty folder, which goes with this object.
class ScratchFolder {
 public:
  static absl::StatusOr<ScratchFolder> Create();
  ScratchFolder(ScratchFolder&& other) noexcept
      : path_(std::exchange(other.path_, {})) {}
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  explicit ScratchFolder(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

// Ends with this object or with the process, so none is ever left stale.
class FolderLock {
 public:
  // Creates the folder. Gives Unavailable if another process has the lock.
  static absl::StatusOr<FolderLock> Take(const std::string& path);
  // Waits its turn, and leaves no file behind. It excludes only other callers
  // of this function.
  static absl::StatusOr<FolderLock> Await(const std::string& path);
  FolderLock(FolderLock&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~FolderLock();

 private:
  explicit FolderLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_BASE_FOLDERS_H_
