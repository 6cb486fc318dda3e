#include "runner/fuzzing/counters.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "absl/types/span.h"
#include "base/status.h"

namespace hlofuzz {

absl::StatusOr<FuzzCounters*> FuzzCounters::Map(const std::string& path) {
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  // A write to a sparse file on a full disk would be a signal.
  int error = file < 0 ? errno : posix_fallocate(file, 0, sizeof(FuzzCounters));
  void* memory = error != 0 ? MAP_FAILED
                            : mmap(nullptr, sizeof(FuzzCounters),
                                   PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (error == 0) error = errno;
  close(file);
  if (memory != MAP_FAILED) return static_cast<FuzzCounters*>(memory);
  return Invalid(path, ": cannot write: ", std::strerror(error));
}

namespace {

// When all entries are taken, it counts nothing.
int64_t CountIn(absl::Span<FuzzCounters::Failures> entries,
                absl::string_view id, int64_t count = 1) {
  id = id.substr(0, sizeof entries[0].id - 1);
  for (FuzzCounters::Failures& entry : entries) {
    if (entry.id[0] == '\0') id.copy(entry.id, id.size());
    if (id == entry.id) return entry.count += count;
  }
  return 0;
}

void CountReason(absl::Span<FuzzCounters::Failures> entries,
                 absl::string_view reason, int64_t count) {
  if (CountIn(entries.first(entries.size() - 1), reason, count) == 0)
    CountIn(entries.last(1), "other reasons", count);
}

}  // namespace

int64_t FuzzCounters::CountFailure(absl::string_view id) {
  return std::max<int64_t>(CountIn(absl::MakeSpan(failures), id), 1);
}

void FuzzCounters::CountSkip(absl::string_view reason, bool is_partial) {
  CountReason(absl::MakeSpan(skips[is_partial]), reason, 1);
}

void FuzzCounters::CountElements(absl::string_view row, int64_t count) {
  if (count > 0) CountReason(absl::MakeSpan(elements), row, count);
}

}  // namespace hlofuzz
