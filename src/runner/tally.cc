#include "runner/tally.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/status.h"

namespace hlofuzz {

absl::StatusOr<Tally*> Tally::Map(const std::string& path) {
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  // A write to a sparse file on a full disk would be a signal.
  int error = file < 0 ? errno : posix_fallocate(file, 0, sizeof(Tally));
  void* memory = error != 0 ? MAP_FAILED
                            : mmap(nullptr, sizeof(Tally),
                                   PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (error == 0) error = errno;
  close(file);
  if (memory != MAP_FAILED) return static_cast<Tally*>(memory);
  return Invalid(path, ": cannot write: ", std::strerror(error));
}

int64_t Tally::CountFailure(absl::string_view id) {
  id = id.substr(0, sizeof(Failures::id) - 1);
  for (Failures& entry : failures) {
    if (entry.id[0] == '\0') id.copy(entry.id, id.size());
    if (id == entry.id) return ++entry.count;
  }
  return 1;
}

}  // namespace hlofuzz
