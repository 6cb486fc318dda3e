#include "models/control_flow.h"

#include <set>

#include "base/status.h"
#include "hlo/graph.h"
#include "hlo/shape.h"
#include "models/agreement.h"
#include "models/operations.h"
#include "models/tuples.h"

namespace hlofuzz::models {

namespace {

ComputationId CalleeOf(const Instruction& instruction, absl::string_view role) {
  const auto found =
      std::ranges::find(instruction.callees, role, &Callee::role);
  return found == instruction.callees.end() ? kNoId : found->id;
}

size_t CountArrays(const Instruction& instruction) {
  return ArraysOf(instruction.shape).value_or(std::vector<ArrayShape>()).size();
}

PackedArray Counter(int64_t number) {
  return PackedArray(
      Array{{FindNumberType("s32")}, {static_cast<Real>(number)}});
}

Invocation InvocationOf(Module module, ComputationId entry,
                        const Program& whole,
                        absl::Span<const Computed> arguments) {
  Invocation made = {{std::move(module), whole.shardy_mesh}};
  Module& own = made.program.module;
  MakeFlatEntry(own, entry);
  for (InstructionId id : ParametersOf(own, own.entry)) {
    const Computed& argument = arguments[made.arguments.size()];
    made.arguments.push_back(argument.array);
    if (!argument.sharding.empty())
      SetAttribute(own[id].attributes, "sharding", argument.sharding);
  }
  return made;
}

// Adds a computation that runs a loop for at most so many iterations. It takes
// the state and that number, and gives the state and the number that is left.
class LimitedLoop {
 public:
  LimitedLoop(Module& module, const Instruction& loop)
      : module_(module),
        state_(loop.shape),
        body_(CalleeOf(loop, "body")),
        condition_(CalleeOf(loop, "condition")) {}

  ComputationId Add() {
    const auto [condition, state, left] = Start("limited_condition");
    const InstructionId goes_on = Call(condition_, state);
    const InstructionId has_more =
        Add(condition, "compare", "pred[]", {left, Number(condition, "0")},
            {{"direction", "GT"}});
    End(Add(condition, "and", "pred[]", {goes_on, has_more}));

    const auto [body, old_state, old_left] = Start("limited_body");
    const InstructionId next = Call(body_, old_state);
    End(AddTuple(
        module_, body,
        {next, Add(body, "subtract", "s32[]", {old_left, Number(body, "1")})}));

    const ComputationId entry = module_.AddComputation("limited_loop");
    const InstructionId loop = Add(entry, "while", shape(),
                                   {AddParameter(module_, entry, shape(), 0)});
    module_[loop].callees = {{"condition", condition}, {"body", body}};
    End(loop);
    return entry;
  }

 private:
  std::string shape() const { return TupleShape({state_, "s32[]"}); }

  std::tuple<ComputationId, InstructionId, InstructionId> Start(
      const char* name) {
    const ComputationId computation = module_.AddComputation(name);
    const InstructionId both = AddParameter(module_, computation, shape(), 0);
    return {computation, AddElement(module_, both, 0),
            AddElement(module_, both, 1)};
  }
  void End(InstructionId root) {
    module_.computations[module_[root].parent].root = root;
  }

  InstructionId Add(ComputationId computation, const char* opcode,
                    std::string shape, IdList operands,
                    Attributes attributes = {}) {
    return module_.Add(computation, {.operands = std::move(operands),
                                     .opcode = opcode,
                                     .name = "limit",
                                     .shape = std::move(shape),
                                     .attributes = std::move(attributes)});
  }
  InstructionId Number(ComputationId computation, const char* literal) {
    return module_.Add(computation, {.opcode = "constant",
                                     .name = "limit",
                                     .shape = "s32[]",
                                     .literal = literal});
  }
  InstructionId Call(ComputationId callee, InstructionId operand) {
    const InstructionId call =
        Add(module_[operand].parent, "call",
            module_[module_.computations[callee].root].shape, {operand});
    module_[call].callees = {{"to_apply", callee}};
    return call;
  }

  Module& module_;
  const std::string state_;
  const ComputationId body_, condition_;
};

class Visit {
 public:
  Visit(Runner& runner, const Invocation& whole, InstructionId id,
        const IdSet& cuts, const Values& values)
      : runner_(runner),
        original_(whole.program.module[id]),
        alone_(CutOut(whole, {id}, cuts, values)) {
    Module& module = alone_.program.module;
    const InstructionId own = ResultsOf(module)[0];
    IdList shown = module[own].operands;
    shown.push_back(own);
    module_ = module;
    instruction_ = module[own];
    const InstructionId root = AddTuple(module, module.entry, shown);
    module.computations[module.entry].root = root;
    MakeFlatEntry(module, module.entry);
  }

  absl::StatusOr<Inside> Run(const Module& whole, IdSpan targets,
                             const Values& values) && {
    HLOFUZZ_ASSIGN_OR_RETURN(shown_, runner_.Results(alone_));
    first_result_ = shown_.size() - CountArrays(instruction_);
    Agreement agreement(runner_, alone_, shown_);
    for (InstructionId id : targets) {
      size_t place = first_result_;
      for (int64_t i = 0;
           &whole[id] != &original_ && i < NumberIn(whole[id], "index"); ++i)
        place += CountArrays({.shape = TupleElements(original_.shape)[i]});
      if (!agreement.Holds(place, values.at(id))) inside_.suspect = alone_;
    }
    HLOFUZZ_RETURN_IF_ERROR(instruction_.opcode == "while"
                                ? AddIterations(agreement)
                                : AddBranch());
    return std::move(inside_);
  }

 private:
  absl::Status AddBranch() {
    const PackedArray& choice = shown_[0].array;
    const int64_t count = std::ssize(instruction_.callees);
    auto branch = static_cast<int64_t>(choice.at(0).real());
    if (choice.shape().type->kind == NumberType::kPred) branch = branch == 0;
    if (branch < 0 || branch >= count) branch = count - 1;
    const char* role = branch == 0 ? "true_computation" : "false_computation";
    const bool has_roles = CalleeOf(instruction_, role) != kNoId;
    size_t first = 1;
    for (int64_t i = 0; i < branch; ++i)
      first += CountArrays(module_[instruction_.operands[1 + i]]);
    for (int64_t i = 0; i < count; ++i) {
      if (has_roles ? instruction_.callees[i].role != role : i != branch) {
        inside_.not_run.push_back(original_.callees[i].id);
        continue;
      }
      inside_.tasks.push_back(
          {InvocationOf(module_, instruction_.callees[i].id, alone_.program,
                        absl::MakeSpan(shown_).subspan(first)),
           {shown_.begin() + static_cast<ptrdiff_t>(first_result_),
            shown_.end()},
           alone_});
    }
    return absl::OkStatus();
  }

  absl::Status AddIterations(Agreement& agreement) {
    constexpr int64_t kNoLimit = INT32_MAX;
    const ComputationId limited = LimitedLoop(module_, instruction_).Add();
    const auto loop_from = [&](std::vector<Computed> state,
                               int64_t iterations) {
      state.erase(state.begin() + static_cast<ptrdiff_t>(first_result_),
                  state.end());
      state.push_back({Counter(iterations)});
      return InvocationOf(module_, limited, alone_.program, state);
    };
    HLOFUZZ_ASSIGN_OR_RETURN(const auto last,
                             runner_.Results(loop_from(shown_, kNoLimit)));
    for (size_t i = 0; i < first_result_; ++i) {
      if (!agreement.Holds(first_result_ + i, last[i]))
        inside_.suspect = alone_;
    }
    const int64_t count =
        kNoLimit - static_cast<int64_t>(last.back().array.at(0).real());
    if (count == 0) inside_.not_run.push_back(CalleeOf(original_, "body"));
    for (const int64_t done :
         count == 0 ? std::set<int64_t>()
                    : std::set{int64_t{0}, count / 2, count - 1}) {
      HLOFUZZ_ASSIGN_OR_RETURN(const auto before,
                               runner_.Results(loop_from(shown_, done)));
      HLOFUZZ_ASSIGN_OR_RETURN(auto after,
                               runner_.Results(loop_from(shown_, done + 1)));
      after.pop_back();
      inside_.tasks.push_back(
          {InvocationOf(module_, CalleeOf(instruction_, "body"), alone_.program,
                        before),
           std::move(after), loop_from(before, 1)});
    }
    return absl::OkStatus();
  }

  Runner& runner_;
  const Instruction& original_;
  // Its results are the arrays of the instruction's operands, and then its own.
  Invocation alone_;
  std::vector<Computed> shown_;
  size_t first_result_ = 0;
  // The piece before its results were changed, and the instruction there.
  Module module_;
  Instruction instruction_;
  Inside inside_;
};

}  // namespace

absl::StatusOr<Inside> LookInside(Runner& runner, const Invocation& whole,
                                  IdSpan targets, const IdSet& cuts,
                                  const Values& values) {
  const Module& module = whole.program.module;
  const InstructionId id = ProducerOf(module, targets[0]);
  if (!ArraysOf(module[id].shape) ||
      std::ranges::any_of(module[id].operands, [&](InstructionId operand) {
        return !ArraysOf(module[operand].shape);
      }))
    return Skip("a loop or branch has dynamic shapes");
  return Visit(runner, whole, id, cuts, values).Run(module, targets, values);
}

InstructionId ProducerOf(const Module& module, InstructionId id) {
  return module[id].opcode == "get-tuple-element" ? module[id].operands[0] : id;
}

}  // namespace hlofuzz::models
