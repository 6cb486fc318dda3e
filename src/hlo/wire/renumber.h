#ifndef HLOFUZZ_HLO_WIRE_RENUMBER_H_
#define HLOFUZZ_HLO_WIRE_RENUMBER_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace hlofuzz {

// docs/formats.md describes each. The first two never give a computation the id
// of an instruction.
inline constexpr const char* kNumberings[] = {"counted", "scattered", "dense",
                                              "reversed", "by-root"};

// A valid HloModuleProto with other ids throughout, all below 2^31.
absl::StatusOr<std::string> Renumber(absl::string_view module_proto,
                                     absl::string_view numbering);

// The same with a dot and its id after each name that has no dot.
absl::StatusOr<std::string> NumberNames(absl::string_view module_proto);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_WIRE_RENUMBER_H_
