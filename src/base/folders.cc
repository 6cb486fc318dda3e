#include "base/folders.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/files.h"

namespace hlofuzz {

namespace fs = std::filesystem;

absl::StatusOr<ScratchFolder> ScratchFolder::Create() {
  std::error_code error;
  std::string path = fs::temp_directory_path(error) / "hlofuzz-XXXXXX";
  if (mkdtemp(path.data()) != nullptr) return ScratchFolder(fs::absolute(path));
  return Invalid(path, ": cannot write: ", std::strerror(errno));
}

ScratchFolder::~ScratchFolder() {
  if (std::error_code ignored; !path_.empty()) fs::remove_all(path_, ignored);
}

absl::StatusOr<FolderLock> FolderLock::Take(const std::string& path) {
  HLOFUZZ_RETURN_IF_ERROR(CreateFolder(path));
  FolderLock lock(open((path + "/.lock").c_str(), O_RDWR | O_CREAT, 0666));
  if (lock.descriptor_ < 0) {
    return Invalid(path, ": cannot write: ", std::strerror(errno));
  }
  // Unlike flock's, this lock doesn't pass to a fork.
  if (lockf(lock.descriptor_, F_TLOCK, 0) == 0) return lock;
  return absl::UnavailableError(path +
                                ": another hlofuzz is using this folder");
}

absl::StatusOr<FolderLock> FolderLock::Await(const std::string& path) {
  HLOFUZZ_RETURN_IF_ERROR(CreateFolder(path));
  FolderLock lock(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (lock.descriptor_ >= 0 && flock(lock.descriptor_, LOCK_EX) == 0)
    return lock;
  return Invalid(path, ": cannot lock: ", std::strerror(errno));
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace hlofuzz
