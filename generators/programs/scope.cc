#include "generators/programs/scope.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_join.h"
#include "generators/programs/numbers.h"
#include "hlo/graph.h"

namespace hlofuzz {

using enum Feature;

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
  if (shape.size() == 0) dice().Note(kEmptyArray);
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
  const size_t certain = dice().Draw(shapes.size());
  for (size_t i = 0; i < shapes.size(); ++i) {
    if (i == certain || dice().Chance(60)) Element(tuple, i, shapes[i]);
  }
  return values_.back();
}

Value Scope::Pick() {
  if (values_.empty() || dice().Chance(role_ == Role::kEntry ? 8 : 3))
    return Leaf(DrawShape());
  return values_.rbegin()[dice().Chance(35) ? dice().Draw(values_.size()) : 0];
}

Value Scope::Leaf(const ArrayShape& shape) {
  if (role_ == Role::kEntry && !dice().Wants(kConstant) && !dice().Chance(20)) {
    return Parameter(shape);
  }
  dice().Note(kConstant);
  if (shape.rank() == 0 || dice().Chance(40))
    return Constant(DrawConstant(shape, dice()));
  if (shape.type->kind != NumberType::kPred && dice().Takes(kIota)) {
    return Emit("iota", shape, {},
                {{"iota_dimension", absl::StrCat(dice().Draw(shape.rank()))}});
  }
  const ArrayShape scalar = {shape.type};
  const Value source = role_ == Role::kEntry && dice().Chance(20)
                           ? Parameter(scalar)
                           : Constant(DrawConstant(scalar, dice()));
  return Emit("broadcast", shape, {source}, {{"dimensions", "{}"}});
}

Value Scope::Obtain(const ArrayShape& shape) {
  Values fitting;
  for (const Value& value : values_) {
    if (shape == value) fitting.push_back(value);
  }
  if (!fitting.empty() && dice().Chance(50))
    return fitting.rbegin()[dice().Draw(fitting.size())];
  if (!values_.empty() && dice().Chance(role_ == Role::kEntry ? 8 : 30)) {
    return Coerce(dice().Pick(values_), shape);
  }
  return Leaf(shape);
}

Value Scope::ObtainBeside(const Value& other) {
  const Value value = Obtain(other);
  return value.id == other.id && !dice().Chance(25) ? Leaf(other) : value;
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
  return type->is_integer() && dice().Chance(60) ? type : FindNumberType("s32");
}

ArrayShape Scope::DrawShape() {
  ArrayShape shape = {DrawType()};
  for (int rank = dice().Pick(std::array{0, 1, 1, 1, 2, 2, 2, 3, 3, kMostRank});
       rank > 0; --rank) {
    shape.dimensions.push_back(DrawSize());
    if (shape.size() > kMostElements / 2) shape.dimensions.back() = 1;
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
                                   !dice().Takes(kDeadValue))))) {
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
