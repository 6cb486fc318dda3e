// Capabilities that say where a subject's code comes from.

#ifndef HLOFUZZ_SUBJECT_ORIGIN_H_
#define HLOFUZZ_SUBJECT_ORIGIN_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace hlofuzz {

// It is the XLA library in this process. An overlay patches it, and an exported
// test calls it.
struct XlaLibrary {};

// Its loader is that of hlofuzz itself, whose other readers are fuzzed with it.
struct OwnReaders {};

// It runs in another process. So its cases are slow, libFuzzer cannot follow
// its branches, and it may have to be installed.
class External {
 public:
  virtual ~External() = default;
  // Before its first case. It shows its progress on standard error.
  virtual absl::Status SetUp() const = 0;
};

// It gives signals (subject/signals.h), by which hlofuzz-guided can fuzz it.
struct Signalling {
  // With these, as NAME=VALUE, that program starts the same subject.
  std::vector<std::string> environment;
};

// Its files can be compiled again, with counters or with seeded faults.
struct SourceCode {
  // Their paths in share/hlofuzz.
  absl::StatusOr<std::vector<std::string>> (*list_files)();
  // Only one of so many faults is scored.
  int fault_interval = 1;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_ORIGIN_H_
