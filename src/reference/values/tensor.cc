#include "reference/values/tensor.h"

namespace hlofuzz::values {

Tensor::Tensor(Shape shape, std::vector<Element> elements)
    : shape_(std::move(shape)), storage_(std::make_shared<Storage>()) {
  Require(std::ssize(elements) == shape_.count(),
          "its shape has another number of elements");
  for (const Element& element : elements) causes_.Add(element.cause);
  storage_->elements = std::move(elements);
}

Tensor::Tensor(Shape shape, const Element& filling)
    : shape_(std::move(shape)), filling_(filling) {
  causes_.Add(filling.cause);
}

Tensor::Storage::~Storage() {
  if (memory == nullptr) return;
  memory->elements -= std::ssize(elements);
  if (elements.capacity() > memory->spare.capacity())
    memory->spare = std::move(elements);
}

const Type& Tensor::type() const {
  Require(!shape_.is_token(), "it needs an array, and is given a token");
  return *shape_.type;
}

const Element& Tensor::operator[](const Index& index) const {
  static const Element kPadding = Element::Unspecified(Cause::kPadding);
  return shape_.dynamic != 0 && !shape_.Contains(index)
             ? kPadding
             : at(shape_.PositionOf(index));
}

const Element& Tensor::scalar() const {
  Require(shape_.count() == 1, "it needs a scalar");
  return at(0);
}

Tensor Tensor::Reshaped(Shape shape) const {
  Require(shape.count() == shape_.count(),
          "its shape has another number of elements");
  Tensor reshaped = *this;
  reshaped.shape_ = std::move(shape);
  return reshaped;
}

void Tensor::CountIn(const std::shared_ptr<Memory>& memory) const {
  if (is_uniform() || storage_->memory != nullptr) return;
  storage_->memory = memory;
  memory->elements += std::ssize(storage_->elements);
}

}  // namespace hlofuzz::values
