#ifndef HLOFUZZ_HLO_WIRE_DETAILS_H_
#define HLOFUZZ_HLO_WIRE_DETAILS_H_

#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "hlo/module.h"
#include "hlo/wire/outline.pb.h"
#include "hlo/wire/wire.pb.h"

namespace hlofuzz::wire {

// Translates all of an instruction but its edges. A module has few distinct
// shapes and sets of attributes, so the recent ones are remembered.
class DetailReader {
 public:
  // It must outlive this, and may be filled in later.
  explicit DetailReader(const Module& module) : module_(module) {}

  absl::Status Read(const outline::Instruction& proto,
                    hlofuzz::Instruction& out);

 private:
  struct Details {
    Attributes attributes;
    // Where the metadata goes among them, unless one stands in for it.
    std::optional<size_t> metadata_place;
    std::string literal;
    std::string unknown_fields;
    bool is_incomplete = false;
  };
  struct ShapeText {
    std::string text;
    bool is_incomplete = false;
  };

  absl::Status ReadShape(const outline::Instruction& proto,
                         hlofuzz::Instruction& out);
  absl::StatusOr<const Details*> DetailsOf(const outline::Instruction& proto);

  const Module& module_;
  absl::flat_hash_map<std::string, ShapeText> shapes_;
  absl::flat_hash_map<std::string, Details> details_;
  size_t remembered_bytes_ = 0;
  std::string key_;
  Metadata metadata_;
};

}  // namespace hlofuzz::wire

#endif  // HLOFUZZ_HLO_WIRE_DETAILS_H_
