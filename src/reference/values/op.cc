#include "reference/values/op.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "hlo/shape.h"
#include "hlo/text/spans.h"

namespace hlofuzz::values {

namespace {

// XLA lets floats of different widths meet, and doesn't say where they round.
void RequireSameType(const Type& a, const Type& b) {
  if (&a == &b) return;
  if (a.kind == b.kind && !a.is_integer()) throw Uninterpreted();
  throw Malformed{absl::StrCat("it has ", b.number->name, " where ",
                               a.number->name, " belongs")};
}

}  // namespace

Declared::Declared(absl::string_view shape)
    : is_omitted(shape.empty()), leaves(LeavesOf(shape)) {
  if (!IsTupleShape(shape)) return;
  starts = {0};
  for (const std::string& element : TupleElements(shape))
    starts.push_back(starts.back() + std::ranges::count(element, '['));
}

const Tensor& Op::operand(int i) const {
  Require(value(i).size() == 1 && operands_[i].declared->starts.empty(),
          "it needs an array, and is given a tuple");
  return value(i)[0];
}

Value Op::AllLeaves() const {
  Value leaves;
  for (const Operand& operand : operands_)
    leaves.insert(leaves.end(), operand.value->begin(), operand.value->end());
  return leaves;
}

Value Op::TupleElement(int64_t index) const {
  const Declared& tuple = *operands_.at(0).declared;
  if (tuple.is_omitted) throw Unsupported{"a tuple's shape is left out"};
  Require(index >= 0 && index + 1 < std::ssize(tuple.starts),
          "its operand has no such element");
  return {value(0).begin() + tuple.starts[index],
          value(0).begin() + tuple.starts[index + 1]};
}

const Type& Op::TypeOf(int first, int count) const {
  for (int i = first + 1; i < first + count; ++i)
    RequireSameType(operand(first).type(), operand(i).type());
  return operand(first).type();
}

Index Op::SizesOf(int first, int count) const {
  Shape tied = operand(first).shape();
  for (int i = first + 1; i < first + count; ++i) {
    const Shape& shape = operand(i).shape();
    Require(shape.rank() == tied.rank(), "its operands differ in rank");
    tied.dynamic |= shape.dynamic;
    for (int d = 0; d < tied.rank(); ++d) {
      Require(shape.sizes[d] == tied.sizes[d] || tied.IsDynamic(d),
              "its operands differ in size");
      tied.sizes[d] = std::min(tied.sizes[d], shape.sizes[d]);
    }
  }
  return tied.sizes;
}

int64_t Op::Number(absl::string_view key, int64_t otherwise) const {
  const Index numbers = Numbers(key);
  return numbers.empty() ? otherwise : numbers[0];
}

Index Op::NumbersIn(absl::string_view text) {
  // So that the product of two cannot overflow.
  constexpr int64_t kLargest = int64_t{1} << 31;
  Index numbers;
  for (absl::string_view digits : NumberSpans(text)) {
    int64_t& number = numbers.emplace_back();
    if (!absl::SimpleAtoi(digits, &number) || number <= -kLargest ||
        number >= kLargest)
      throw Uninterpreted();
  }
  return numbers;
}

ComputationId Op::Callee(absl::string_view role) const {
  const auto found =
      std::ranges::find(instruction.callees, role, &hlofuzz::Callee::role);
  if (found == instruction.callees.end())
    throw Malformed{absl::StrCat("it lacks the attribute ", role)};
  return found->id;
}

const std::vector<Shape>& Op::declared() const {
  if (declared_.is_omitted)
    throw Unsupported{
        absl::StrCat("the shape of a ", instruction.opcode, " is left out")};
  return declared_.leaves;
}

const Type& Op::type(int leaf) const {
  if (declared_.is_omitted) return operand(leaf).type();
  Require(!declared().at(leaf).is_token(), "it must give an array");
  return *declared()[leaf].type;
}

Shape Op::Result(const Type& type, Index sizes, int leaf) const {
  Shape shape = {&type, std::move(sizes)};
  if (shape.rank() > Shape::kMostDimensions) throw Uninterpreted();
  Require(std::ranges::all_of(shape.sizes, [](int64_t n) { return n >= 0; }),
          "it gives a negative size");
  if (declared_.is_omitted) return shape;
  const Shape& bounds = declared().at(leaf);
  // XLA's verifier lets a static shape stand for a dynamic one.
  const bool may_be_smaller =
      bounds.dynamic != 0 ||
      std::ranges::any_of(operands_, [](const Operand& operand) {
        return !operand.value->empty() &&
               operand.value->front().shape().dynamic != 0;
      });
  if (bounds.is_token() ||
      !std::ranges::equal(
          shape.sizes, bounds.sizes, [&](auto size, auto bound) {
            return size == bound || (may_be_smaller && size < bound);
          }))
    throw Malformed{
        absl::StrCat("it gives ", shape.text(), ", not ", bounds.text())};
  RequireSameType(type, *bounds.type);
  shape.dynamic = bounds.dynamic;
  for (int d = 0; d < shape.rank(); ++d)
    shape.dynamic |= uint64_t{shape.sizes[d] != bounds.sizes[d]} << d;
  return shape;
}

Value Op::Unspecified(Cause cause) const {
  context.LoseEffects(instruction);
  if (!instruction.callees.empty()) context.LoseCourse();
  Value value;
  for (const Shape& leaf : declared()) {
    if (leaf.dynamic != 0)
      throw Unsupported{
          absl::StrCat("a dynamic size is open: ", Describe(cause))};
    value.emplace_back(
        leaf, leaf.is_token() ? Element() : Element::Unspecified(cause));
  }
  return value;
}

}  // namespace hlofuzz::values
