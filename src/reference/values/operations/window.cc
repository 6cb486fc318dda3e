#include "reference/values/operations/window.h"

#include "hlo/text/scanner.h"

namespace hlofuzz::values {

Window::Window(const Op& op) {
  const std::pair<const char*, Index*> fields[] = {
      {"size", &sizes_},           {"stride", &strides_},
      {"pad", &paddings_},         {"lhs_dilate", &operand_dilations_},
      {"rhs_dilate", &dilations_}, {"rhs_reversal", &reversals_}};
  for (const Field& field :
       SplitFields(op.Text("window")).value_or(std::vector<Field>())) {
    for (const auto& [key, numbers] : fields) {
      if (field.key == key) *numbers = Op::NumbersIn(field.value);
    }
  }
  for (Index* ones : {&strides_, &operand_dilations_, &dilations_}) {
    ones->resize(sizes_.size(), 1);
    Require(std::ranges::all_of(*ones, [](int64_t n) { return n > 0; }),
            "a stride or dilation isn't positive");
  }
  paddings_.resize(2 * sizes_.size());
}

Index Window::PlacesIn(const Index& operand) const {
  Require(operand.size() == sizes_.size(), "its window has another rank");
  const auto dilated = [](int64_t size, int64_t by) {
    return size == 0 ? 0 : (size - 1) * by + 1;
  };
  Index places;
  for (size_t d = 0; d < operand.size(); ++d) {
    const int64_t room = dilated(operand[d], operand_dilations_[d]) +
                         paddings_[2 * d] + paddings_[2 * d + 1] -
                         dilated(sizes_[d], dilations_[d]);
    places.push_back(room < 0 ? 0 : room / strides_[d] + 1);
  }
  return places;
}

Index Window::Covered(const Index& place, const Index& offset) const {
  Index covered(sizes_.size());
  for (size_t d = 0; d < covered.size(); ++d) {
    const int64_t dilated = place.at(d) * strides_[d] +
                            offset[d] * dilations_[d] - paddings_[2 * d];
    covered[d] = dilated % operand_dilations_[d] == 0
                     ? dilated / operand_dilations_[d]
                     : -1;
  }
  return covered;
}

}  // namespace hlofuzz::values
