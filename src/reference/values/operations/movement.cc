// Operations that put elements in other places.

#include <bit>

#include "absl/strings/str_split.h"
#include "hlo/opcodes.h"
#include "reference/values/literal.h"
#include "reference/values/numbers/scalars.h"
#include "reference/values/op.h"

namespace hlofuzz::values {

namespace {

// A result of these sizes, with the first operand's type.
template <typename ElementAt>
Value Moved(const Op& op, const Index& sizes, ElementAt element_at) {
  return {op.Build(op.Result(op.operand(0).type(), sizes), element_at)};
}

Value Constant(const Op& op) {
  if (IsElidedConstant(op.instruction)) return op.Unspecified(Cause::kElided);
  for (const Shape& leaf : op.declared()) op.context.MakeRoom(leaf.count());
  return ReadLiteral(op.instruction.literal, op.declared());
}

Value Iota(const Op& op) {
  const int64_t dimension = op.Number("iota_dimension");
  const Type &counter = *FindType("s64"), &type = op.type();
  return {op.Build(op.declared().at(0), [&](const Index& index) {
    return Convert(counter, type, Element::OfInteger(index.at(dimension)));
  })};
}

Value Broadcast(const Op& op) {
  const Tensor& operand = op.operand(0);
  const Index dimensions = op.Numbers("dimensions");
  Require(dimensions.size() == operand.sizes().size(),
          "its dimensions aren't its operand's");
  Index sizes = op.declared().at(0).sizes;
  Put(sizes, dimensions, operand.sizes());
  if (operand.is_uniform() || operand.shape().count() == 1)
    return {Tensor(op.Result(operand.type(), sizes), operand.at(0))};
  return Moved(op, sizes, [&](const Index& index) {
    return operand[Pick(index, dimensions)];
  });
}

Value Reshape(const Op& op) {
  const Tensor& operand = op.operand(0);
  Index sizes = op.declared().at(0).sizes;
  if (const uint64_t dynamic = op.declared()[0].dynamic;
      operand.shape().count() != CountOf(sizes) &&
      operand.shape().dynamic != 0) {
    if (!std::has_single_bit(dynamic)) throw Uninterpreted();
    int64_t& size = sizes[std::countr_zero(dynamic)];
    size = 1;
    size = operand.shape().count() / std::max<int64_t>(CountOf(sizes), 1);
    if (operand.shape().count() != CountOf(sizes)) throw Uninterpreted();
  }
  return {operand.Reshaped(op.Result(operand.type(), sizes))};
}

Value Transpose(const Op& op) {
  const Tensor& operand = op.operand(0);
  const Index dimensions = op.Numbers("dimensions");
  Require(Others(operand.shape().rank(), {dimensions}).empty(),
          "it leaves out a dimension");
  return Moved(op, Pick(operand.sizes(), dimensions), [&](const Index& index) {
    Index source = index;
    Put(source, dimensions, index);
    return operand[source];
  });
}

Value Reverse(const Op& op) {
  const Tensor& operand = op.operand(0);
  const Index dimensions = op.Numbers("dimensions");
  return Moved(op, operand.sizes(), [&](Index index) {
    for (int64_t d : dimensions)
      index.at(d) = operand.sizes().at(d) - 1 - index.at(d);
    return operand[index];
  });
}

// Three numbers for each dimension of the first operand.
std::vector<Index> Triples(const Op& op, const char* key, char separator,
                           int64_t third) {
  std::vector<Index> triples;
  for (absl::string_view part : absl::StrSplit(op.Text(key), separator)) {
    Index numbers = Op::NumbersIn(part);
    numbers.resize(numbers.empty() ? 0 : 3, third);
    if (!numbers.empty()) triples.push_back(numbers);
  }
  Require(triples.size() == op.operand(0).sizes().size(),
          "its attribute has another rank");
  return triples;
}

Value Slice(const Op& op) {
  const Tensor& operand = op.operand(0);
  // Each is a start, a limit and a stride.
  const std::vector<Index> ranges = Triples(op, "slice", ',', 1);
  Index sizes = operand.sizes();
  for (size_t d = 0; d < sizes.size(); ++d) {
    const int64_t start = ranges[d][0], stride = ranges[d][2];
    Require(stride > 0 && start <= ranges[d][1], "a range runs backwards");
    const int64_t limit =
        op.IsDynamic(d) ? std::min(ranges[d][1], sizes[d]) : ranges[d][1];
    sizes[d] = (std::max<int64_t>(limit - start, 0) + stride - 1) / stride;
  }
  return Moved(op, sizes, [&](Index index) {
    for (size_t d = 0; d < index.size(); ++d)
      index[d] = ranges[d][0] + index[d] * ranges[d][2];
    return operand[index];
  });
}

Value Pad(const Op& op) {
  const Tensor& operand = op.operand(0);
  op.TypeOf(0, 2);
  // Each is what goes before, after and between the elements.
  const std::vector<Index> paddings = Triples(op, "padding", 'x', 0);
  Index sizes = operand.sizes();
  for (size_t d = 0; d < sizes.size(); ++d) {
    Require(paddings[d][2] >= 0, "its interior padding is negative");
    sizes[d] += paddings[d][0] + paddings[d][1] +
                std::max<int64_t>(sizes[d] - 1, 0) * paddings[d][2];
  }
  return Moved(op, sizes, [&](Index index) {
    for (size_t d = 0; d < index.size(); ++d) {
      const int64_t place = index[d] - paddings[d][0],
                    step = 1 + paddings[d][2];
      index[d] = place % step == 0 ? place / step : -1;
    }
    return operand.shape().Contains(index) ? operand[index]
                                           : op.operand(1).scalar();
  });
}

Value Concatenate(const Op& op) {
  op.TypeOf(0, op.operand_count());
  const int64_t dimension = op.Number("dimensions");
  Index starts = {0}, sizes = op.operand(0).sizes();
  for (int i = 0; i < op.operand_count(); ++i) {
    const Index& more = op.operand(i).sizes();
    starts.push_back(starts.back() + more.at(dimension));
    for (size_t d = 0; d < sizes.size(); ++d) {
      if (op.operand(i).shape().IsDynamic(d))
        sizes[d] = std::min(sizes[d], more.at(d));
    }
  }
  sizes[dimension] = starts.back();
  return Moved(op, sizes, [&](Index index) {
    const auto i =
        static_cast<int>(std::ranges::upper_bound(starts, index[dimension]) -
                         starts.begin() - 1);
    index[dimension] -= starts[i];
    return op.operand(i)[index];
  });
}

Value GetDimensionSize(const Op& op) {
  return {Tensor(
      op.Result(*FindType("s32"), {}),
      Element::OfInteger(op.operand(0).sizes().at(op.Number("dimensions"))))};
}

// The size that an operand gives to a dynamic dimension.
int64_t SizeFrom(const Op& op, int operand, int64_t dimension) {
  const Element& size = op.operand(operand).scalar();
  if (!size.is_specified() || size.integer < 0 ||
      size.integer > op.declared().at(0).sizes.at(dimension))
    throw Unsupported{
        "a dynamic size is unspecified, or is not within its bound"};
  return size.integer;
}

Value SetDimensionSize(const Op& op) {
  const int64_t dimension = op.Number("dimensions");
  Index sizes = op.operand(0).sizes();
  sizes.at(dimension) = SizeFrom(op, 1, dimension);
  return Moved(op, sizes,
               [&](const Index& index) { return op.operand(0)[index]; });
}

Value DynamicReshape(const Op& op) {
  Index sizes;
  for (int i = 1; i < op.operand_count(); ++i)
    sizes.push_back(SizeFrom(op, i, i - 1));
  if (CountOf(sizes) != op.operand(0).shape().count())
    throw Unsupported{"a dynamic reshape changes the number of elements"};
  return {op.operand(0).Reshaped(op.Result(op.operand(0).type(), sizes))};
}

}  // namespace

Handlers MovementHandlers() {
  return {{"broadcast", Broadcast},
          {"concatenate", Concatenate},
          {"constant", Constant},
          {"dynamic-reshape", DynamicReshape},
          {"get-dimension-size", GetDimensionSize},
          {"iota", Iota},
          {"pad", Pad},
          {"reshape", Reshape},
          {"reverse", Reverse},
          {"set-dimension-size", SetDimensionSize},
          {"slice", Slice},
          {"transpose", Transpose}};
}

}  // namespace hlofuzz::values
