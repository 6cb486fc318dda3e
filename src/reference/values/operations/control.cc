// Tuples, tokens, effects, calls, branches and loops.

#include "hlo/async.h"
#include "hlo/evaluation.h"
#include "hlo/mesh/collectives.h"
#include "hlo/shape.h"
#include "reference/values/op.h"

namespace hlofuzz::values {

namespace {

Value Same(const Op& op) { return op.value(0); }

Value Token(const Op&) { return {Tensor({}, Element())}; }

void Append(Value& leaves, const Value& more) {
  leaves.insert(leaves.end(), more.begin(), more.end());
}

Value Tuple(const Op& op) { return op.AllLeaves(); }

Value TupleElement(const Op& op) { return op.TupleElement(op.Number("index")); }

Value CallWithOperands(const Op& op) {
  std::vector<Value> arguments;
  arguments.reserve(op.operand_count());
  for (int i = 0; i < op.operand_count(); ++i) arguments.push_back(op.value(i));
  return op.context.Call(op.instruction.callees.at(0).id, arguments);
}

Value CopyStart(const Op& op) {
  Value leaves = op.value(0);
  Append(leaves, op.value(0));
  return WithContext(op, std::move(leaves));
}

Value CopyDone(const Op& op) { return op.TupleElement(0); }

void RequireEarlyBinding(const Op& op) {
  if (BindsLate(op.context.module(), op.instruction)) throw Uninterpreted();
}

Value AsyncStart(const Op& op) {
  RequireEarlyBinding(op);
  Value leaves = Tuple(op);
  Append(leaves, CallWithOperands(op));
  return WithContext(op, std::move(leaves));
}

Value AsyncUpdate(const Op& op) {
  RequireEarlyBinding(op);
  return Same(op);
}

Value AsyncDone(const Op& op) {
  RequireEarlyBinding(op);
  return op.TupleElement(1);
}

Value CustomCall(const Op& op) {
  const auto is = std::bind_front(IsCustomCall, std::cref(op.instruction));
  if (is(kToShard)) return ToShard(op);
  if (is(kToWhole)) return ToWhole(op);
  if (is("TopK") && !op.instruction.callees.empty())
    return TopKByComparator(op);
  if (!(is(kEffectTarget) || is(kConstraint) ||
        is("xla.sdy.FuncResultSharding")) ||
      op.operand_count() != 1 ||
      !SameShape(op.instruction.shape,
                 op.context.module()[op.instruction.operands[0]].shape))
    throw Uninterpreted();
  if (is(kEffectTarget) && op.IsSet("custom_call_has_side_effect"))
    op.context.Emit(op.Text("backend_config"), op.value(0));
  return op.value(0);
}

Value Outfeed(const Op& op) {
  op.context.Emit(op.Text("outfeed_config"), op.value(0));
  return Token(op);
}

Value Conditional(const Op& op) {
  const Element& choice = op.operand(0).scalar();
  if (!choice.is_specified()) return op.Unspecified(choice.cause);
  const auto [callee, argument] = ChosenBranch(op);
  return op.context.Call(callee, {&op.value(argument), 1});
}

// A back end may run a loop that often without asking its condition.
std::optional<int64_t> PromisedIterations(const Instruction& loop) {
  const absl::string_view config =
      FindAttribute(loop.attributes, "backend_config");
  const size_t start = config.find("known_trip_count");
  if (start == absl::string_view::npos) return std::nullopt;
  const Index numbers =
      Op::NumbersIn(config.substr(start, config.find('}', start) - start));
  return numbers.empty() ? 0 : numbers[0];
}

Value While(const Op& op) {
  const ComputationId condition = op.Callee("condition"),
                      body = op.Callee("body");
  Value state = op.value(0);
  for (int64_t iterations = 0;; ++iterations) {
    const Element goes_on =
        op.context.Call(condition, {&state, 1}).at(0).scalar();
    if (!goes_on.is_specified()) return op.Unspecified(goes_on.cause);
    if (goes_on.integer == 0)
      return PromisedIterations(op.instruction).value_or(iterations) ==
                     iterations
                 ? state
                 : op.Unspecified(Cause::kPromise);
    op.context.CountIteration();
    state = op.context.Call(body, {&state, 1});
  }
}

}  // namespace

Value WithContext(const Op& op, Value leaves) {
  while (leaves.size() < op.declared().size())
    leaves.emplace_back(op.declared()[leaves.size()],
                        Element::Unspecified(Cause::kUninterpreted));
  return leaves;
}

std::pair<ComputationId, int> ChosenBranch(const Op& op) {
  const Element& choice = op.operand(0).scalar();
  const int last = static_cast<int>(op.instruction.callees.size()) - 1;
  // An index out of range takes the last branch.
  int branch = choice.integer < 0 || choice.integer > last
                   ? last
                   : static_cast<int>(choice.integer);
  if (op.operand(0).type().kind == NumberType::kPred)
    branch = choice.integer == 0;
  const ComputationId callee =
      op.instruction.callees.at(0).role == "branch_computations"
          ? op.instruction.callees.at(branch).id
          : op.Callee(branch == 0 ? "true_computation" : "false_computation");
  return {callee, 1 + branch};
}

Handlers ControlHandlers() {
  return {{"add-dependency", Same},
          {"after-all", Token},
          {"async-done", AsyncDone},
          {"async-start", AsyncStart},
          {"async-update", AsyncUpdate},
          {"call", CallWithOperands},
          {"conditional", Conditional},
          {"copy", Same},
          {"copy-done", CopyDone},
          {"copy-start", CopyStart},
          {"custom-call", CustomCall},
          {"domain", Same},
          {"fusion", CallWithOperands},
          {"get-tuple-element", TupleElement},
          {"opt-barrier", Same},
          {"outfeed", Outfeed},
          {"tuple", Tuple},
          {"while", While}};
}

}  // namespace hlofuzz::values
