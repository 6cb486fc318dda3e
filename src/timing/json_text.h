#ifndef HLOFUZZ_TIMING_JSON_TEXT_H_
#define HLOFUZZ_TIMING_JSON_TEXT_H_

#include <nlohmann/json.hpp>

#include "base/status.h"

namespace hlofuzz::timing {

using Json = nlohmann::json;

inline constexpr int kMaxJsonDepth = 64;

// Google Benchmark writes NaN and Infinity, which JSON lacks. They become null.
absl::StatusOr<Json> ParseJson(absl::string_view text);

// What went wrong, without the library's own label.
absl::Status CauseOf(const Json::exception& error);

// Names needn't be UTF-8.
inline std::string PrintJson(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_JSON_TEXT_H_
