#include "hlo/dump/gzip.h"

#include <array>
#include <boost/iostreams/device/array.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_streambuf.hpp>

#include "absl/strings/match.h"
#include "base/status.h"
#include "base/text.h"

namespace hlofuzz {

bool IsGzip(absl::string_view bytes) {
  return absl::StartsWith(bytes, "\x1f\x8b");
}

absl::StatusOr<std::string> Gunzip(absl::string_view bytes,
                                   int64_t most_bytes) {
  boost::iostreams::filtering_istreambuf stream;
  stream.push(boost::iostreams::gzip_decompressor());
  stream.push(boost::iostreams::array_source(bytes.data(), bytes.size()));
  std::string inflated;
  std::array<char, 4096> piece;
  try {
    while (const int64_t size = stream.sgetn(piece.data(), piece.size())) {
      if (std::ssize(inflated) + size > most_bytes) {
        return Invalid("unpacks to more than the limit of ",
                       Counted(most_bytes, "byte"));
      }
      inflated.append(piece.data(), size);
    }
  } catch (const std::ios_base::failure&) {
    return Invalid("is a truncated or damaged gzip file");
  }
  return inflated;
}

}  // namespace hlofuzz
