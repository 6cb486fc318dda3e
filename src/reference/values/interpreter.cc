#include "reference/values/interpreter.h"

#include <stdexcept>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/mesh/collectives.h"
#include "reference/effects.h"
#include "reference/values/literal.h"
#include "reference/values/lockstep.h"
#include "reference/values/shards.h"

namespace hlofuzz::values {

namespace {

constexpr char kTooManyIterations[] = "its loops run over ";

// Whatever it does, an instruction costs as much as several elements.
constexpr int kStepsOfInstruction = 4;

// Whether a value is one of the declared shape.
bool Fits(const Value& value, const Declared& declared) {
  return declared.is_omitted ||
         std::ranges::equal(
             value, declared.leaves,
             [](const Tensor& leaf, const Shape& bounds) {
               const Shape& shape = leaf.shape();
               return shape.type == bounds.type &&
                      (shape.sizes == bounds.sizes ||
                       (shape.dynamic != 0 &&
                        std::ranges::equal(shape.sizes, bounds.sizes,
                                           std::less_equal())));
             });
}

class Interpreter : public Machine {
 public:
  Interpreter(const Module& module, const Budget& budget)
      : module_(module), budget_(budget), plans_(module.computations.size()) {}

  // `work` gives the result.
  absl::StatusOr<Interpretation> Run(absl::FunctionRef<Value()> work) {
    try {
      result_.results = ArraysIn(work());
      for (const std::optional<Plan>& plan : plans_)
        result_.has_run.push_back(plan.has_value());
      return std::move(result_);
    } catch (const Unsupported& unsupported) {
      return Skip(unsupported.reason);
    } catch (const Malformed& fault) {
      return Invalid(Place(), fault.cause);
    } catch (const std::bad_alloc&) {
      return Skip("it needs more memory than is allowed here");
    } catch (const std::out_of_range&) {
      return Invalid(Place(), "it doesn't fit its operands or attributes");
    }
  }

  // The values of these instructions' shapes, with their arrays from a list.
  std::vector<Value> Given(IdSpan ids, absl::Span<const Array> arrays) {
    std::vector<Value> values;
    for (InstructionId id : ids) {
      running_ = &module_[id];
      Value& value = values.emplace_back();
      for (const Shape& shape : LeavesOf(module_[id].shape)) {
        if (shape.is_token() || arrays.empty()) {
          value.emplace_back(shape, shape.is_token() ? Element()
                                                     : Element::Unspecified(
                                                           Cause::kNoArgument));
          continue;
        }
        MakeRoom(arrays[0].shape.size());
        value.push_back(TensorOf(arrays[0], shape));
        value.back().CountIn(memory_);
        arrays.remove_prefix(1);
      }
    }
    return values;
  }

  Value Evaluate(Node& node, absl::Span<const Operand> operands,
                 absl::Span<const Value> arguments) override {
    const Instruction* caller = std::exchange(running_, node.instruction);
    Value value = node.parameter >= 0 ? arguments.at(node.parameter)
                  : node.constant     ? *node.constant
                                      : Apply(node, operands);
    if (is_sharded_) {
      for (Tensor& leaf : value) leaf = WithZerosOfEitherSign(leaf);
    }
    Spend(kStepsOfInstruction + static_cast<double>(value.size()));
    Require(Fits(value, node.declared), "its value doesn't have its shape");
    for (const Tensor& leaf : value) {
      leaf.CountIn(memory_);
      result_.causes.Add(leaf.causes());
    }
    running_ = caller;
    return value;
  }

  const Module& module() const override { return module_; }

  Plan& PlanOf(ComputationId computation) override {
    std::optional<Plan>& plan = plans_[computation];
    return plan ? *plan : plan.emplace(module_, computation);
  }

  void Nest(int calls) override {
    depth_ += calls;
    if (calls > 0 && depth_ > budget_.call_depth)
      throw Unsupported{
          absl::StrCat("its calls nest over ", budget_.call_depth, " deep")};
  }

  Value Call(ComputationId callee, absl::Span<const Value> arguments) override {
    const absl::Cleanup leave = [this] { Nest(-1); };
    Nest(1);
    Plan& plan = PlanOf(callee);
    std::vector<Node>& nodes = plan.nodes;
    std::vector<Value> values;
    values.reserve(nodes.size());
    absl::InlinedVector<Operand, 4> operands;
    for (Node& node : nodes) {
      operands.clear();
      for (int i : node.operands)
        operands.push_back({&values[i], &nodes[i].declared});
      values.push_back(Evaluate(node, operands, arguments));
      for (int i : node.operands) {
        if (nodes[i].last_user + 1 == std::ssize(values)) values[i].clear();
      }
    }
    return std::move(values[plan.root]);
  }

  void Spend(double steps) override {
    result_.steps += steps;
    if (result_.steps > budget_.steps)
      throw Unsupported{absl::StrCat(
          "it takes over ", WithCommas(static_cast<int64_t>(budget_.steps)),
          " steps to interpret")};
  }

  void MakeRoom(int64_t elements) override {
    if (memory_->elements + elements > budget_.elements)
      throw Unsupported{absl::StrCat("it holds over ",
                                     Counted(budget_.elements, "element"),
                                     " at one time")};
  }

  std::vector<Element> Allocate(int64_t elements) override {
    MakeRoom(elements);
    Spend(static_cast<double>(elements));
    std::vector<Element> list;
    if (std::cmp_equal(memory_->spare.capacity(), elements))
      list.swap(memory_->spare);
    list.clear();
    list.reserve(elements);
    return list;
  }

  void CountIteration() override {
    if (++result_.iterations > budget_.iterations)
      throw Unsupported{absl::StrCat(kTooManyIterations,
                                     Counted(budget_.iterations, "time"))};
  }

  void Risk(Cause cause) override { result_.causes.Add(cause); }

  void Emit(absl::string_view tag, const Value& operands) override {
    // What a list entry takes, in elements.
    memory_->elements += 4 * (1 + std::ssize(operands));
    if (result_.effects)
      result_.effects->push_back({std::string(tag), ArraysIn(operands)});
  }

  void LoseEffects(const Instruction& instruction) override {
    if (instruction.callees.empty()) return;
    if (emits_.empty())
      emits_ = FindReaching(module_, reference::HasSideEffect);
    for (const hlofuzz::Callee& callee : instruction.callees) {
      if (emits_[callee.id]) result_.effects.reset();
    }
  }

  void LoseCourse() override { result_.has_known_course = false; }

 private:
  std::string Place() const {
    return running_ == nullptr ? "" : PlaceOf(*running_, "") + ": ";
  }

  Value Apply(Node& node, absl::Span<const Operand> operands) {
    const Op op(*this, *node.instruction, node.declared, operands);
    try {
      Value value = node.handler(op);
      if (op.instruction.opcode == "constant") node.constant = value;
      return value;
    } catch (const Uninterpreted&) {
      result_.uninterpreted.insert(op.instruction.opcode);
      return op.Unspecified(Cause::kUninterpreted);
    }
  }

  // Whoever reads them takes a step for each element, even of a uniform one.
  std::vector<Tensor> ArraysIn(const Value& value) {
    std::vector<Tensor> arrays;
    int64_t uniform = 0;
    for (const Tensor& leaf : value) {
      if (leaf.shape().is_token()) continue;
      MakeRoom(uniform += leaf.is_uniform() ? leaf.shape().count() : 0);
      Spend(static_cast<double>(leaf.shape().count()));
      arrays.push_back(leaf);
    }
    return arrays;
  }

  const Module& module_;
  const Budget budget_;
  std::vector<std::optional<Plan>> plans_;
  const bool is_sharded_ =
      DevicesOf(module_).partitions > 1 &&
      std::ranges::any_of(module_.instructions, [](const Instruction& each) {
        return !FindAttribute(each.attributes, "sharding").empty();
      });
  std::vector<bool> emits_;
  const std::shared_ptr<Memory> memory_ = std::make_shared<Memory>();
  int depth_ = 0;
  const Instruction* running_ = nullptr;
  Interpretation result_;
};

// It gives the results of so many devices, one after the other.
absl::StatusOr<Interpretation> InterpretOnEach(
    const Module& module,
    absl::FunctionRef<std::vector<Array>(int64_t device)> arguments_on,
    int64_t shown, const Budget& budget) {
  HLOFUZZ_RETURN_IF_ERROR(CheckDeviceLimit(module));
  Interpreter interpreter(module, budget);
  return interpreter.Run([&] {
    std::vector<std::vector<Value>> arguments;
    for (int64_t device : FirstDevices(DevicesOf(module).all()))
      arguments.push_back(interpreter.Given(ParametersOf(module, module.entry),
                                            arguments_on(device)));
    std::vector<Value> results = RunInLockstep(interpreter, arguments);
    Value leaves;
    for (int64_t device = 0; device < shown; ++device)
      std::ranges::move(results[device], std::back_inserter(leaves));
    return leaves;
  });
}

}  // namespace

absl::StatusOr<Interpretation> InterpretPartitioned(
    const Module& module, absl::Span<const Array> arguments,
    absl::Span<const Sharding> shardings, const Budget& budget) {
  const auto shards_on = [&](int64_t device) {
    std::vector<Array> shards;
    for (size_t i = 0; i < arguments.size(); ++i)
      shards.push_back(ShardOf(arguments[i], shardings.at(i), device));
    return shards;
  };
  return InterpretOnEach(module, shards_on, DevicesOf(module).all(), budget);
}

absl::StatusOr<Interpretation> Interpret(const Module& module,
                                         absl::Span<const Array> arguments,
                                         const Budget& budget) {
  if (const int64_t devices = DevicesOf(module).all();
      devices > 1 &&
      std::ranges::any_of(module.instructions, TellsDevicesApart)) {
    const auto same = [&](int64_t) {
      return std::vector(arguments.begin(), arguments.end());
    };
    return InterpretOnEach(module, same, IsPerDevice(module) ? devices : 1,
                           budget);
  }
  Interpreter interpreter(module, budget);
  return interpreter.Run([&] {
    return interpreter.Call(
        module.entry,
        interpreter.Given(ParametersOf(module, module.entry), arguments));
  });
}

absl::StatusOr<Interpretation> InterpretOnTensors(const Module& module,
                                                  std::vector<Tensor> arguments,
                                                  const Budget& budget) {
  HLOFUZZ_RETURN_IF_ERROR(CheckDeviceLimit(module));
  std::vector<Value> values;
  for (Tensor& argument : arguments) values.push_back({std::move(argument)});
  Interpreter interpreter(module, budget);
  return interpreter.Run([&] {
    if (DevicesOf(module).all() == 1 ||
        std::ranges::none_of(module.instructions, TellsDevicesApart))
      return interpreter.Call(module.entry, values);
    return RunInLockstep(interpreter,
                         std::vector(DevicesOf(module).all(), values))[0];
  });
}

absl::StatusOr<Interpretation> InterpretInstruction(
    const Module& module, InstructionId id, absl::Span<const Array> operands,
    const Budget& budget) {
  Interpreter interpreter(module, budget);
  return interpreter.Run([&] {
    const IdList& ids = module[id].operands;
    const std::vector<Value> values = interpreter.Given(ids, operands);
    std::vector<Declared> shapes;
    for (InstructionId operand : ids)
      shapes.emplace_back(module[operand].shape);
    std::vector<Operand> given;
    given.reserve(ids.size());
    for (size_t i = 0; i < ids.size(); ++i)
      given.push_back({&values[i], &shapes[i]});
    Node node(module[id]);
    return interpreter.Evaluate(node, given, {});
  });
}

bool LoopsTooLong(const absl::Status& status) {
  return absl::StartsWith(status.message(), kTooManyIterations);
}

}  // namespace hlofuzz::values
