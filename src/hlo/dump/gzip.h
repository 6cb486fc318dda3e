// Files such as those of --xla_dump_compress_protos.

#ifndef HLOFUZZ_HLO_DUMP_GZIP_H_
#define HLOFUZZ_HLO_DUMP_GZIP_H_

#include <cstdint>
#include <limits>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace hlofuzz {

bool IsGzip(absl::string_view bytes);

// The default limit is the largest proto that there can be.
absl::StatusOr<std::string> Gunzip(
    absl::string_view bytes,
    int64_t most_bytes = std::numeric_limits<int32_t>::max());

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_DUMP_GZIP_H_
