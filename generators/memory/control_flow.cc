// Loops, branches and calls that mostly pass their arrays around.

#include "absl/strings/str_cat.h"
#include "generators/memory/families.h"
#include "hlo/shape.h"

namespace hlofuzz {

namespace {

bool HasRoomForCallee(const Scope& scope) {
  return scope.depth() <= 2 && !scope.is_pure();
}

// Unlike Scope::Element, it takes any shape and offers nothing.
InstructionId ElementOf(Scope& scope, InstructionId tuple, int index) {
  return scope.Add({.operands = {tuple},
                    .opcode = "get-tuple-element",
                    .shape = TupleElements(scope.module()[tuple].shape)[index],
                    .attributes = {{"index", absl::StrCat(index)}}});
}

InstructionId TupleOf(Scope& scope, const IdList& elements) {
  std::vector<absl::string_view> shapes;
  for (InstructionId id : elements) shapes.push_back(scope.module()[id].shape);
  return scope.Add(
      {.operands = elements, .opcode = "tuple", .shape = TupleShape(shapes)});
}

// A loop's state: a counter and arrays, which may be in a tuple of their own.
class LoopState {
 public:
  LoopState(const ArrayShape& array, size_t count, bool is_nested)
      : array_(array), count_(static_cast<int>(count)), is_nested_(is_nested) {}

  InstructionId Pack(Scope& scope, const Value& counter, Values arrays) const {
    if (is_nested_) return TupleOf(scope, {counter.id, scope.Tuple(arrays)});
    arrays.insert(arrays.begin(), counter);
    return scope.Tuple(arrays);
  }

  Values Unpack(Scope& scope, InstructionId state, int percent) const {
    const InstructionId holder =
        is_nested_ ? ElementOf(scope, state, 1) : state;
    const int certain = static_cast<int>(scope.sampler().Draw(count_));
    Values arrays;
    for (int i = 0; i < count_; ++i) {
      if (i == certain || scope.sampler().Chance(percent))
        arrays.push_back(scope.Element(holder, i + !is_nested_, array_));
    }
    return arrays;
  }

 private:
  const ArrayShape array_;
  const int count_;
  const bool is_nested_;
};

InstructionId AddLoopOver(Scope& scope, InstructionId initial,
                          const LoopState& state) {
  Sampler& sampler = scope.sampler();
  const ArrayShape count = {FindNumberType("s32")},
                   pred = {FindNumberType("pred")};
  const Instruction parameter = {.opcode = "parameter",
                                 .shape = scope.module()[initial].shape,
                                 .literal = "0"};

  Scope test(scope, Scope::Role::kCallee);
  const InstructionId tested = test.Add(parameter);
  Value goes_on = test.Emit(
      "compare", pred,
      {{count, ElementOf(test, tested, 0)}, test.Scalar(count.type, 3)},
      {{"direction", "LT"}});
  if (sampler.Chance(25)) {
    state.Unpack(test, tested, 40);
    test.Grow(sampler.Draw(3));
    goes_on = test.Emit(
        "and", pred, {goes_on, test.Coerce(Value(test.values().back()), pred)});
  }
  test.Finish(goes_on.id);

  Scope body(scope, Scope::Role::kCallee);
  const InstructionId carried = body.Add(parameter);
  Values next = state.Unpack(body, carried, 100);
  body.Grow(sampler.Draw(4));
  if (sampler.Chance(35)) std::ranges::rotate(next, next.begin() + 1);
  for (Value& array : next) {
    if (sampler.Chance(55)) array = AnyOfShape(body, array);
  }
  const Value counter = body.Emit(
      "add", count,
      {{count, ElementOf(body, carried, 0)}, body.Scalar(count.type, 1)});
  body.Finish(state.Pack(body, counter, next));
  return scope.Add(
      {.operands = {initial},
       .opcode = "while",
       .shape = parameter.shape,
       .callees = {{"condition", test.id()}, {"body", body.id()}}});
}

// A few operations, and then so many arrays as its result. None is one array
// that is no tuple.
void FinishWithAny(Scope& callee, const ArrayShape& shape, int count) {
  callee.Grow(callee.sampler().Draw(3));
  Values results;
  for (int i = 0; i < std::max(count, 1); ++i)
    results.push_back(AnyOfShape(callee, shape));
  callee.Finish(count == 0 ? results[0].id : callee.Tuple(results));
}

Value OfferResults(Scope& scope, Instruction caller, const ArrayShape& shape,
                   int count) {
  caller.shape = count == 0 ? shape.text() : TupleShapeOf(Shapes(count, shape));
  const InstructionId id = scope.Add(std::move(caller));
  return count == 0 ? scope.Offer(id, shape)
                    : scope.SomeElements(id, Shapes(count, shape));
}

}  // namespace

Result AddRotatingLoop(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (!HasRoomForCallee(scope)) return std::nullopt;
  const Values arrays = WithOthersOfShape(scope, x, 3);
  const LoopState state(x, arrays.size(), sampler.Chance(20));
  const InstructionId initial =
      state.Pack(scope, scope.Scalar(FindNumberType("s32"), 0), arrays);
  InstructionId loop = AddLoopOver(scope, initial, state);
  // A second loop starts from the first one's start, or from its end.
  if (sampler.Chance(15)) {
    if (sampler.Chance(60)) state.Unpack(scope, loop, 30);
    loop = AddLoopOver(scope, sampler.Chance(50) ? initial : loop, state);
  }
  return state.Unpack(scope, loop, 60).back();
}

Result AddPassingBranch(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (!HasRoomForCallee(scope)) return std::nullopt;
  const bool by_index = sampler.Chance(35);
  const int results = static_cast<int>(sampler.Draw(4));
  Instruction conditional = {
      .operands =
          {scope.Obtain({FindNumberType(by_index ? "s32" : "pred")}).id},
      .opcode = "conditional"};
  Values inputs;
  InstructionId operand = kNoId;
  for (int i = 0, count = by_index ? sampler.Between(1, 3) : 2; i < count;
       ++i) {
    if (i == 0 || sampler.Chance(50)) {
      inputs = WithOthersOfShape(scope, i == 0 ? x : AnyOfShape(scope, x), 2);
      operand = inputs.size() == 1 && sampler.Chance(60) ? inputs[0].id
                                                         : scope.Tuple(inputs);
    }
    Scope branch(scope, Scope::Role::kCallee);
    if (operand == inputs[0].id) {
      branch.Parameter(x);
      FinishWithAny(branch, x, results);
    } else if (const InstructionId own =
                   branch.TupleParameter(Shapes(inputs.size(), x));
               std::ssize(inputs) == results && sampler.Chance(30)) {
      branch.Finish(own);
    } else {
      branch.SomeElements(own, Shapes(inputs.size(), x));
      FinishWithAny(branch, x, results);
    }
    conditional.operands.push_back(operand);
    conditional.callees.push_back({by_index ? "branch_computations"
                                   : i == 0 ? "true_computation"
                                            : "false_computation",
                                   branch.id()});
  }
  return OfferResults(scope, std::move(conditional), x, results);
}

Result AddPassingCall(Scope& scope, const Value& x) {
  if (!HasRoomForCallee(scope)) return std::nullopt;
  const Values arguments = WithOthersOfShape(scope, x, 2);
  Scope callee(scope, Scope::Role::kCallee);
  Instruction call = {.opcode = "call", .callees = {{"to_apply", callee.id()}}};
  for (const Value& argument : arguments) {
    call.operands.push_back(argument.id);
    callee.Parameter(x);
  }
  const int results = static_cast<int>(scope.sampler().Draw(3));
  FinishWithAny(callee, x, results);
  return OfferResults(scope, std::move(call), x, results);
}

}  // namespace hlofuzz
