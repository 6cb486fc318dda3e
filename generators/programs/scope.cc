#include "generators/programs/scope.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_join.h"
#include "generators/programs/features.h"
#include "generators/programs/numbers.h"
#include "hlo/graph.h"

namespace hlofuzz {

using namespace feature;

namespace {

ComputationId NewComputation(Module& module) {
  return module.AddComputation(absl::StrCat("g", module.computations.size()));
}

}  // namespace

Scope::Scope(ProgramDraft& draft)
    : draft_(draft), role_(Role::kEntry), id_(NewComputation(draft.module)) {}

Scope::Scope(const Scope& caller, Role role)
    : draft_(caller.draft_),
      role_(caller.is_pure() ? Role::kPure : role),
      depth_(caller.depth_ + 1),
      id_(NewComputation(draft_.module)) {}

InstructionId Scope::Add(Instruction instruction) {
  instruction.name = absl::StrCat("v", module().instructions.size());
  return module().Add(id_, std::move(instruction));
}

Value Scope::Offer(InstructionId id, const ArrayShape& shape) {
  if (shape.size() == 0) sampler().Note(kEmptyArray);
  return values_.emplace_back(Value{shape, id});
}

Value Scope::Emit(const char* opcode, const ArrayShape& shape,
                  const Values& operands, Attributes attributes,
                  std::vector<Callee> callees) {
  Instruction instruction = {.opcode = opcode,
                             .shape = shape.text(),
                             .callees = std::move(callees),
                             .attributes = std::move(attributes)};
  for (const Value& operand : operands)
    instruction.operands.push_back(operand.id);
  return Offer(Add(std::move(instruction)), shape);
}

Value Scope::Parameter(const ArrayShape& shape) {
  const Value parameter = Emit("parameter", shape, {});
  module()[parameter.id].literal = absl::StrCat(parameters_++);
  return parameter;
}

InstructionId Scope::TupleParameter(const Shapes& shapes) {
  return Add({.opcode = "parameter",
              .shape = TupleShapeOf(shapes),
              .literal = absl::StrCat(parameters_++)});
}

Value Scope::Constant(const Array& array) {
  const Value constant = Emit("constant", array.shape, {});
  module()[constant.id].literal = WriteLiteral(array);
  return constant;
}

Value Scope::Scalar(const NumberType* type, Number number) {
  return Constant(Filled({type}, number));
}

Value Scope::Uniform(const ArrayShape& shape, Number number) {
  const Value scalar = Scalar(shape.type, number);
  return shape.rank() == 0
             ? scalar
             : Emit("broadcast", shape, {scalar}, {{"dimensions", "{}"}});
}

Value Scope::AnyConstant(const ArrayShape& shape) {
  if (!is_large() || shape.size() <= kMostElements)
    return Constant(DrawConstant(shape, sampler()));
  // A long literal would be most of the program's text.
  Dimensions kept = {sampler().Draw(shape.rank())};
  ArrayShape part = {shape.type, {shape.dimensions[kept[0]]}};
  if (part.size() > kMostElements) kept = part.dimensions = {};
  return Emit("broadcast", shape, {Constant(DrawConstant(part, sampler()))},
              {{"dimensions", ListOf(kept)}});
}

bool Scope::AffordsWindows(const Dimensions& places,
                           const Dimensions& sizes) const {
  const int64_t work = ElementCount(places) * ElementCount(sizes);
  return is_large() ? Affords(2 * work) : work <= 2 * kMostElements;
}

InstructionId Scope::Tuple(const Values& elements) {
  Instruction tuple = {
      .opcode = "tuple",
      .shape = TupleShapeOf({elements.begin(), elements.end()})};
  for (const Value& element : elements) tuple.operands.push_back(element.id);
  return Add(std::move(tuple));
}

Value Scope::Element(InstructionId tuple, int index, const ArrayShape& shape) {
  return Emit("get-tuple-element", shape, {{shape, tuple}},
              {{"index", absl::StrCat(index)}});
}

Value Scope::SomeElements(InstructionId tuple, const Shapes& shapes) {
  const size_t certain = sampler().Draw(shapes.size());
  for (size_t i = 0; i < shapes.size(); ++i) {
    if (i == certain || sampler().Chance(60)) Element(tuple, i, shapes[i]);
  }
  return values_.back();
}

Value Scope::Pick() {
  if (values_.empty() || sampler().Chance(role_ == Role::kEntry ? 8 : 3))
    return Leaf(DrawShape());
  return values_
      .rbegin()[sampler().Chance(35) ? sampler().Draw(values_.size()) : 0];
}

Value Scope::Leaf(const ArrayShape& shape) {
  if (role_ == Role::kEntry && !sampler().Wants(kConstant) &&
      !sampler().Chance(20)) {
    return Parameter(shape);
  }
  sampler().Note(kConstant);
  if (shape.rank() == 0 || sampler().Chance(40)) return AnyConstant(shape);
  if (shape.type->kind != NumberType::kPred && sampler().Takes(kIota)) {
    return Emit(
        "iota", shape, {},
        {{"iota_dimension", absl::StrCat(sampler().Draw(shape.rank()))}});
  }
  const ArrayShape scalar = {shape.type};
  const Value source = role_ == Role::kEntry && sampler().Chance(20)
                           ? Parameter(scalar)
                           : Constant(DrawConstant(scalar, sampler()));
  return Emit("broadcast", shape, {source}, {{"dimensions", "{}"}});
}

Value Scope::Obtain(const ArrayShape& shape) {
  Values fitting;
  for (const Value& value : values_) {
    if (shape == value) fitting.push_back(value);
  }
  if (!fitting.empty() && sampler().Chance(50))
    return fitting.rbegin()[sampler().Draw(fitting.size())];
  if (!values_.empty() && sampler().Chance(role_ == Role::kEntry ? 8 : 30)) {
    return Coerce(sampler().Pick(values_), shape);
  }
  return Leaf(shape);
}

Value Scope::ObtainBeside(const Value& other) {
  const Value value = Obtain(other);
  return value.id == other.id && !sampler().Chance(25) ? Leaf(other) : value;
}

Value Scope::Coerce(Value value, const ArrayShape& shape) {
  if (value.size() == 0 && shape.size() > 0) return Leaf(shape);
  value = Convert(*this, value, shape.type);
  if (value.dimensions == shape.dimensions) return value;
  if (value.size() == shape.size()) return Emit("reshape", shape, {value});
  if (value.rank() > 0) {
    const std::vector<std::string> firsts(value.rank(), "[0:1]");
    value =
        Emit("slice", {shape.type, Dimensions(value.rank(), 1)}, {value},
             {{"slice", absl::StrCat("{", absl::StrJoin(firsts, ", "), "}")}});
    value = Emit("reshape", {shape.type}, {value});
  }
  return shape.rank() == 0
             ? value
             : Emit("broadcast", shape, {value}, {{"dimensions", "{}"}});
}

const NumberType* Scope::DrawIndexType() {
  const NumberType* type = DrawType();
  return type->is_integer() && sampler().Chance(60) ? type
                                                    : FindNumberType("s32");
}

ArrayShape Scope::DrawShape() {
  ArrayShape shape = {DrawType()};
  int rank = sampler().Pick(std::array{0, 1, 1, 1, 2, 2, 2, 3, 3, kMostRank});
  if (most_rank() > kMostRank) {
    rank = sampler().Between(kMostRank, most_rank());
  } else if (is_large()) {
    rank = std::min<int>(rank + sampler().Draw(2), kMostRank);
  }
  for (; rank > 0; --rank) {
    shape.dimensions.push_back(DrawSize());
    if (shape.size() > most_elements() / 2) shape.dimensions.back() = 1;
  }
  return shape;
}

Shapes Scope::FinishWithUnused() {
  const std::vector<int32_t> uses = UseCounts(module());
  Values unused;
  for (const Value& value : values_) {
    const bool is_last = value.id == values_.back().id;
    if (is_last || (uses[value.id] == 0 &&
                    (is_pure() || (module()[value.id].opcode != "parameter" &&
                                   !sampler().Takes(kDeadValue))))) {
      unused.push_back(value);
    }
  }
  Finish(unused.size() == 1 ? unused[0].id : Tuple(unused));
  return {unused.begin(), unused.end()};
}

void Scope::Finish(InstructionId root) {
  module().computations[id_].root = root;
  if (!is_pure()) OrderSomeInstructions(*this);
}

std::string TupleShapeOf(const Shapes& shapes) {
  std::vector<std::string> texts;
  for (const ArrayShape& shape : shapes) texts.push_back(shape.text());
  return absl::StrCat("(", absl::StrJoin(texts, ", "), ")");
}

std::string ListOf(const Dimensions& numbers) {
  return absl::StrCat("{", absl::StrJoin(numbers, ","), "}");
}

Dimensions DrawPermutation(Tape& tape, int count) {
  Dimensions order(count);
  std::iota(order.begin(), order.end(), 0);
  for (int i = 0; i < count; ++i)
    std::swap(order[i], order[i + tape.Draw(count - i)]);
  return order;
}

Dimensions DrawSubset(Tape& tape, int count, int size) {
  Dimensions subset = DrawPermutation(tape, count);
  subset.resize(size);
  std::ranges::sort(subset);
  return subset;
}

}  // namespace hlofuzz
