#include "base/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "absl/cleanup/cleanup.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

absl::Status SystemError(const std::string& path, absl::string_view action) {
  return Invalid(path, ": cannot ", action, ": ", std::strerror(errno));
}

absl::Status TooLarge(const std::string& path) {
  return Invalid(path, ": larger than the limit of 2 GiB");
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::string& path) {
  const int file =
      path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY);
  if (file < 0) return SystemError(path, "read");
  const absl::Cleanup close_file = [file] { close(file); };
  struct stat info = {};
  if (fstat(file, &info) != 0) return SystemError(path, "read");
  if (info.st_size > kMaxFileBytes) return TooLarge(path);

  std::string content;
  char block[1 << 16];
  try {
    content.reserve(info.st_size);
    while (const ssize_t count = read(file, block, sizeof block)) {
      if (count < 0) return SystemError(path, "read");
      if (content.size() + count > kMaxFileBytes) return TooLarge(path);
      content.append(block, count);
    }
  } catch (const std::bad_alloc&) {
    return Invalid(path,
                   ": too large for the memory that is allowed here; the limit "
                   "on any input is 2 GiB");
  }
  return content;
}

std::string SiblingProgram(const std::string& name) {
  // A program built on hlofuzz's package has only a link to its share folder.
  std::error_code error;
  return (fs::weakly_canonical(SharedFile("."), error) / "../../bin" / name)
      .lexically_normal();
}

bool WriteAll(int descriptor, absl::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

absl::Status WriteFileAtomically(const std::string& path,
                                 absl::string_view content) {
  if (path == "-")
    return WriteAll(STDOUT_FILENO, content)
               ? absl::OkStatus()
               : SystemError("standard output", "write");
  std::error_code error;
  if (const fs::path folder = fs::path(path).parent_path(); !folder.empty()) {
    fs::create_directories(folder, error);
    if (error) return Invalid(path, ": cannot write: ", error.message());
  }
  const bool in_place = fs::is_other(path, error);
  // Renaming onto a link would replace the link, not the file that it names.
  const std::string target = fs::is_regular_file(path, error)
                                 ? fs::canonical(path, error).string()
                                 : path;
  const std::string draft =
      in_place ? path : absl::StrCat(target, ".", getpid(), ".tmp");
  const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
  if (file < 0) return SystemError(path, "write");
  const absl::Cleanup close_file = [file] { close(file); };
  if (WriteAll(file, content) &&
      (in_place ||
       (fsync(file) == 0 && rename(draft.c_str(), target.c_str()) == 0))) {
    return absl::OkStatus();
  }
  absl::Status failure = SystemError(path, "write");
  if (!in_place) unlink(draft.c_str());
  return failure;
}

std::string SharedFile(const std::string& name) {
  std::error_code error;
  const fs::path path = fs::weakly_canonical(
      fs::read_symlink("/proc/self/exe", error).parent_path() /
          "../share/hlofuzz" / name,
      error);
  const std::string relative = fs::proximate(path, error);
  return relative.starts_with("..") ? path.string() : relative;
}

absl::Status CreateFolder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  return error ? Invalid(path, ": cannot write: ", error.message())
               : absl::OkStatus();
}

bool IsSameFile(const std::string& a, const std::string& b) {
  std::error_code error;
  return fs::equivalent(a, b, error) ||
         fs::weakly_canonical(fs::absolute(a, error), error) ==
             fs::weakly_canonical(fs::absolute(b, error), error);
}

bool IsRegularFile(const std::string& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

bool IsFolder(const std::string& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

absl::StatusOr<std::vector<std::string>> ListFiles(const std::string& path) {
  if (!IsFolder(path)) return std::vector<std::string>{path};
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path, error), end;
       !error && entry != end; entry.increment(error)) {
    std::error_code dangling;
    if (entry->is_regular_file(dangling)) files.push_back(entry->path());
  }
  if (error) return Invalid(path, ": cannot list: ", error.message());
  std::sort(files.begin(), files.end());
  return files;
}

MemoryFile::MemoryFile() : descriptor_(memfd_create("hlofuzz", MFD_CLOEXEC)) {}

MemoryFile::~MemoryFile() { close(descriptor_); }

absl::StatusOr<std::string> MemoryFile::Read() const {
  return ReadFile(absl::StrCat("/proc/self/fd/", descriptor_));
}

}  // namespace hlofuzz
