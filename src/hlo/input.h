#ifndef HLOFUZZ_HLO_INPUT_H_
#define HLOFUZZ_HLO_INPUT_H_

#include <vector>

#include "absl/status/statusor.h"
#include "hlo/module.h"

namespace hlofuzz {

// Reads the modules of a user's file, telling the format from the content.
//
// Gives NotFound, saying what the file seems to be, if it isn't HLO; any other
// error means HLO that is broken. A `source` that ends like an HLO file is
// never NotFound.
absl::StatusOr<std::vector<Module>> ReadModules(absl::string_view content,
                                                absl::string_view source);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_INPUT_H_
