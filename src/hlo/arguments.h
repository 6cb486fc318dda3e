// The arguments of a case, as lines such as "// arg: s32[2] {1, 2}".

#ifndef HLOFUZZ_HLO_ARGUMENTS_H_
#define HLOFUZZ_HLO_ARGUMENTS_H_

#include "hlo/step.h"
#include "hlo/text/comment_header.h"

namespace hlofuzz {

// A line for each array of the entry's parameters, in order.
std::string WriteArguments(const Case& test_case);
// Lines with other keys are passed over.
absl::Status ReadArguments(std::vector<HeaderLine> lines,
                           absl::string_view source, Case& test_case);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_ARGUMENTS_H_
