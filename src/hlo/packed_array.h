// Arrays of a real model's size, whose elements stay as the bytes that numpy
// has.

#ifndef HLOFUZZ_HLO_PACKED_ARRAY_H_
#define HLOFUZZ_HLO_PACKED_ARRAY_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "hlo/array.h"
#include "hlo/element_type.h"

namespace hlofuzz {

// Copies share their bytes.
class PackedArray {
 public:
  PackedArray(ArrayShape shape, std::shared_ptr<const char> bytes);
  PackedArray(ArrayShape shape, std::string bytes);
  explicit PackedArray(const Array& array);

  const ArrayShape& shape() const { return shape_; }
  absl::string_view bytes() const;
  // With the last dimension varying fastest.
  Number at(int64_t position) const;
  Array Unpacked() const;

 private:
  ArrayShape shape_;
  const SmallFloat* small_float_;
  std::shared_ptr<const char> bytes_;
};

// A type of fewer than 8 bits takes a whole byte.
inline int BytesOf(const NumberType& type) { return (type.bits + 7) / 8; }

// A file has the arrays one after the other. Reading maps it, so that only the
// elements that are looked at take memory.
absl::Status WriteArrayFile(const std::string& path,
                            absl::Span<const PackedArray> arrays);
absl::StatusOr<std::vector<PackedArray>> MapArrayFile(
    const std::string& path, absl::Span<const ArrayShape> shapes);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_PACKED_ARRAY_H_
