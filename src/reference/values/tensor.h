#ifndef HLOFUZZ_REFERENCE_VALUES_TENSOR_H_
#define HLOFUZZ_REFERENCE_VALUES_TENSOR_H_

#include <memory>
#include <vector>

#include "reference/values/numbers/element.h"
#include "reference/values/shape.h"

namespace hlofuzz::values {

// What the tensors of one run hold.
struct Memory {
  int64_t elements = 0;
  // The largest list that was given up. Fresh pages cost more than arithmetic.
  std::vector<Element> spare;
};

// An array or a token. Copies share their elements.
class Tensor {
 public:
  // With the last dimension varying fastest.
  Tensor(Shape shape, std::vector<Element> elements);
  // One that has this element everywhere takes no room.
  Tensor(Shape shape, const Element& filling);

  const Shape& shape() const { return shape_; }
  const Index& sizes() const { return shape_.sizes; }
  const Type& type() const;
  bool is_uniform() const { return storage_ == nullptr; }
  // Those of its unspecified elements.
  Causes causes() const { return causes_; }

  const Element& at(int64_t position) const {
    return is_uniform() ? filling_ : storage_->elements.at(position);
  }
  // Past the size of a dynamic dimension, it is unspecified.
  const Element& operator[](const Index& index) const;
  const Element& scalar() const;

  // The same elements in the same order.
  Tensor Reshaped(Shape shape) const;

  // Counts its elements there for as long as they are held, once.
  void CountIn(const std::shared_ptr<Memory>& memory) const;

 private:
  struct Storage {
    ~Storage();

    std::vector<Element> elements;
    std::shared_ptr<Memory> memory;
  };

  Shape shape_;
  Element filling_;
  std::shared_ptr<Storage> storage_;
  Causes causes_;
};

// What an instruction gives: one tensor, or the leaves of a tuple.
using Value = absl::InlinedVector<Tensor, 1>;

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_TENSOR_H_
