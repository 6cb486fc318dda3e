#ifndef HLOFUZZ_REFERENCE_VALUES_OPERATIONS_WINDOW_H_
#define HLOFUZZ_REFERENCE_VALUES_OPERATIONS_WINDOW_H_

#include "reference/values/op.h"

namespace hlofuzz::values {

// The attribute `window` of an operation.
class Window {
 public:
  explicit Window(const Op& op);

  const Index& sizes() const { return sizes_; }
  bool IsReversed(size_t dimension) const {
    return !reversals_.empty() && reversals_.at(dimension) != 0;
  }

  // How many places it has along an operand of these sizes.
  Index PlacesIn(const Index& operand) const;

  // The index in the operand that an offset within the window at `place`
  // covers. It lies outside the operand for padding, and for a hole between
  // elements.
  Index Covered(const Index& place, const Index& offset) const;

 private:
  Index sizes_, strides_, paddings_, operand_dilations_, dilations_, reversals_;
};

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_OPERATIONS_WINDOW_H_
