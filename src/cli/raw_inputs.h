// Tells the raw inputs of fuzzers by their paths.

#ifndef HLOFUZZ_CLI_RAW_INPUTS_H_
#define HLOFUZZ_CLI_RAW_INPUTS_H_

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "properties/property.h"

namespace hlofuzz {

struct RawInput {
  // Null or empty where the path doesn't say.
  const Property* property = nullptr;
  std::string subject;
  // In a corpus, where inputs are expected to pass.
  bool is_seed = false;
};

std::optional<RawInput> RecognizeRawInput(
    const std::filesystem::path& path,
    const std::vector<const Subject*>& subjects);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_RAW_INPUTS_H_
