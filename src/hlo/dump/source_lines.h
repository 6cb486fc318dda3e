// Where in the user's program an instruction comes from.

#ifndef HLOFUZZ_HLO_DUMP_SOURCE_LINES_H_
#define HLOFUZZ_HLO_DUMP_SOURCE_LINES_H_

#include <string>
#include <vector>

#include "hlo/module.h"

namespace hlofuzz {

// For each instruction, such as "train.py:12", or an empty text. MLIR with no
// locations of its own gives its lines to `source`.
std::vector<std::string> SourceLinesOf(const Module& module,
                                       absl::string_view source);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_DUMP_SOURCE_LINES_H_
