// The subjects that run in another process: which are meant, and their set-up.

#ifndef HLOFUZZ_CLI_EXTERNAL_SUBJECTS_H_
#define HLOFUZZ_CLI_EXTERNAL_SUBJECTS_H_

#include "cli/command.h"
#include "subject/front_end.h"

namespace hlofuzz {

// Programs that are built on hlofuzz test it only if the user names it. Returns
// true, so that it can initialise a constant.
bool TestJaxlibByDefault();

// As opposed to taking the default ones.
bool AsksForSubjects(const Flags& flags);

// Adds those that the flags ask for to `settings.subjects`.
absl::Status AddExternalSubjects(Command& command);

// Before a subject's first case, however often. NotFound if it is only a
// default and cannot be had, which then is among the warnings.
absl::Status SetUpSubject(Command& command, const Subject& subject);
// For all that have something to run. It deselects the defaults that don't.
absl::Status SetUpSubjects(Command& command);
// The one that converts the user's StableHLO, set up: a selected one, or else
// the pinned jaxlib.
absl::StatusOr<const FrontEnd*> FrontEndOf(Command& command);

// The other releases to try a fault of this subject's on: those that are
// selected, and the tested ones that are installed already.
std::vector<std::shared_ptr<const Subject>> OtherReleasesOf(
    const Command& command, const Subject& subject);

// For work that would take hours in another process.
void DeselectExternalSubjects(Command& command);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_EXTERNAL_SUBJECTS_H_
