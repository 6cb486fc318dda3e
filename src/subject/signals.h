// What a compiler without coverage counters shows of its work on a program. A
// signal is a few words, and a fuzzer keeps the inputs that give a new one.

#ifndef HLOFUZZ_SUBJECT_SIGNALS_H_
#define HLOFUZZ_SUBJECT_SIGNALS_H_

#include <string>
#include <vector>

#include "subject/compiler.h"

namespace hlofuzz {

// The passes that changed it, what each removed and made, and the kernels that
// the last module has. None holds a name or an exact size.
std::vector<std::string> SignalsOf(absl::Span<const Snapshot> snapshots);

// The words that an error starts with, before it quotes the input.
std::string SignalOfError(absl::string_view message);

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_SIGNALS_H_
