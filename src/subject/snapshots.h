// The stages of a compilation, from its dump.

#ifndef HLOFUZZ_SUBJECT_SNAPSHOTS_H_
#define HLOFUZZ_SUBJECT_SNAPSHOTS_H_

#include "subject/compiler.h"

namespace hlofuzz {

// In their order, from the text files among `paths`.
absl::StatusOr<std::vector<Snapshot>> ReadSnapshots(
    absl::Span<const std::string> paths);

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_SNAPSHOTS_H_
