#ifndef HLOFUZZ_BASE_FILES_H_
#define HLOFUZZ_BASE_FILES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "base/status.h"

namespace hlofuzz {

// Protobuf cannot parse more.
inline constexpr int64_t kMaxFileBytes = (int64_t{1} << 31) - 1;

// Reads a whole file, or standard input for "-".
absl::StatusOr<std::string> ReadFile(const std::string& path);

// Replaces `path` in one step, creating its folder: a failure or a kill leaves
// the old content whole. A device or a pipe is written in place, and so is
// standard output, for "-".
absl::Status WriteFileAtomically(const std::string& path,
                                 absl::string_view content);

// They needn't exist.
bool IsSameFile(const std::string& a, const std::string& b);
bool IsRegularFile(const std::string& path);
bool IsFolder(const std::string& path);
// With its parents. It may exist already.
absl::Status CreateFolder(const std::string& path);

// The files under a folder at any depth, sorted; or the path itself if it is no
// folder.
absl::StatusOr<std::vector<std::string>> ListFiles(const std::string& path);

// The path of a file that comes with this program, in share/hlofuzz beside its
// folder. Relative where that is shorter, since it shows in printed commands.
std::string SharedFile(const std::string& name);

// The absolute path of another program that comes with this one.
std::string SiblingProgram(const std::string& name);

// Writes all of `bytes`, or returns false with errno set.
bool WriteAll(int descriptor, absl::string_view bytes);

// A file with no name, which a process that is killed doesn't leave behind.
class MemoryFile {
 public:
  MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  // Negative if it couldn't be created.
  int descriptor() const { return descriptor_; }
  absl::StatusOr<std::string> Read() const;

 private:
  int descriptor_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_BASE_FILES_H_
