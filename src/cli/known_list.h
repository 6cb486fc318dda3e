// Which entries count as known in a command.

#ifndef HLOFUZZ_CLI_KNOWN_LIST_H_
#define HLOFUZZ_CLI_KNOWN_LIST_H_

#include "cli/command.h"

namespace hlofuzz {

// Those of the corpus, and then the user's own.
absl::Status LoadKnown(Command& command);

// Takes out those of another release whose examples don't fail here, and those
// that an overlay fixes. Gives the fuzzers what is left.
absl::Status SettleKnown(Command& command);

// Its subject or property is null if this program lacks it.
Target TargetOf(const Command& command, const Reproducer& reproducer);
// The same for a subject in another process, once that is set up.
void SettleKnownOf(Command& command, const Subject& subject);

// The one that it names, or else a selected release of that. Null if none is.
const Subject* SubjectOf(const Command& command, const Reproducer& reproducer);

// Makes `still_known` from the entries that hold now.
absl::Status WriteKnownForFuzzers(Command& command);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_KNOWN_LIST_H_
