#ifndef HLOFUZZ_HLO_WIRE_STORAGE_H_
#define HLOFUZZ_HLO_WIRE_STORAGE_H_

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "hlo/element_type.h"
#include "hlo/wire/wire.pb.h"

namespace hlofuzz::wire {

// How a Literal stores the values of one array.
class Storage {
 public:
  // Nothing for a type that has no values, or a malformed shape.
  static std::optional<Storage> Of(const Shape& shape) {
    Storage storage;
    storage.type_ = FindAnyElementType(static_cast<int>(shape.element_type()));
    if (storage.type_ == nullptr) return std::nullopt;
    storage.field_ = Literal::descriptor()->FindFieldByName(
        absl::StrCat(storage.type_->name, "s"));
    if (storage.field_ == nullptr || !storage.SetStrides(shape)) {
      return std::nullopt;
    }
    return storage;
  }

  const hlofuzz::ElementType& type() const { return *type_; }
  // A list of numbers, or else a string that has bytes() for each.
  const google::protobuf::FieldDescriptor* field() const { return field_; }
  int bytes() const { return type_->bits > 8 ? 2 : 1; }
  int64_t elements() const { return elements_; }
  // A complex element is two numbers.
  int parts() const { return type_->name[0] == 'c' ? 2 : 1; }

  // Where the element with this row-major number is, given the layout.
  int64_t Position(int64_t element) const {
    int64_t position = 0;
    for (const auto& [size, stride] : steps_) {
      position += element % size * stride;
      element /= size;
    }
    return position;
  }

 private:
  bool SetStrides(const Shape& shape) {
    const auto& sizes = shape.dimensions();
    std::vector<int64_t> row_major(sizes.size());
    std::iota(row_major.rbegin(), row_major.rend(), 0);
    const auto& layout = shape.layout().minor_to_major();
    std::vector<int64_t> order(layout.begin(), layout.end());
    if (order.empty()) order = row_major;
    if (!std::ranges::is_permutation(order, row_major)) return false;
    std::vector<int64_t> strides(sizes.size());
    for (int dimension : order) {
      strides[dimension] = elements_;
      if (sizes[dimension] < 0 ||
          __builtin_mul_overflow(elements_, sizes[dimension], &elements_)) {
        return false;
      }
    }
    for (int dimension : row_major) {
      if (sizes[dimension] > 1)
        steps_.emplace_back(sizes[dimension], strides[dimension]);
    }
    return elements_ < (int64_t{1} << 40);
  }

  const hlofuzz::ElementType* type_ = nullptr;
  const google::protobuf::FieldDescriptor* field_ = nullptr;
  // The size and stride of each dimension that has a choice, the last first.
  std::vector<std::pair<int64_t, int64_t>> steps_;
  int64_t elements_ = 1;
};

}  // namespace hlofuzz::wire

#endif  // HLOFUZZ_HLO_WIRE_STORAGE_H_
