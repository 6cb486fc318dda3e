#include "subject/xla/evaluator.h"

#include "base/status.h"
#include "xla/hlo/evaluator/hlo_evaluator.h"
#include "xla/primitive_util.h"

namespace hlofuzz {
namespace {

using xla::HloInstruction;
using xla::HloOpcode;
using xla::Literal;
using xla::ShapeUtil;

// Running any instruction costs about as much as so many elements.
constexpr int64_t kWorkOfInstruction = 16;

const NumberType* TypeOf(const xla::Shape& shape) {
  return FindNumberType(
      xla::primitive_util::LowercasePrimitiveTypeName(shape.element_type()));
}

// Calls `visit(index, shape)` for each array of a shape.
template <typename Visit>
void ForEachArray(const xla::Shape& shape, Visit visit) {
  ShapeUtil::ForEachSubshape(
      shape, [&](const xla::Shape& part, const xla::ShapeIndex& index) {
        if (part.IsArray()) visit(index, part);
      });
}

// Calls `visit(element, number)` for each element and its place in an Array.
template <typename AnyLiteral, typename Visit>
void ForEachElement(AnyLiteral& literal, const xla::ShapeIndex& part,
                    Visit visit) {
  const xla::Shape& shape = ShapeUtil::GetSubshape(literal.shape(), part);
  xla::primitive_util::ArrayTypeSwitch<void>(
      [&](auto type) {
        using Native = xla::primitive_util::NativeTypeOf<type>;
        if constexpr (std::is_arithmetic_v<Native> || sizeof(Native) > 1) {
          const auto elements = literal.template data<Native>(part);
          std::vector<int64_t> index(shape.rank());
          for (size_t i = 0; i < elements.size(); ++i) {
            visit(elements[xla::IndexUtil::MultidimensionalIndexToLinearIndex(
                      shape, index)],
                  i);
            xla::IndexUtil::BumpIndices(shape, absl::MakeSpan(index));
          }
        }
      },
      shape.element_type());
}

template <typename Native>
Number NumberOf(Native element) {
  if constexpr (xla::is_complex_v<Native>) {
    return {element.real(), element.imag()};
  } else if constexpr (std::is_arithmetic_v<Native>) {
    return static_cast<Real>(element);
  } else {
    return static_cast<float>(element);
  }
}

template <typename Native>
void Store(Number number, Native& element) {
  if constexpr (xla::is_complex_v<Native>) {
    element = Native(number);
  } else if constexpr (std::is_arithmetic_v<Native>) {
    element = static_cast<Native>(number.real());
  } else {
    element = Native(static_cast<float>(number.real()));
  }
}

void AppendArrays(const Literal& literal, std::vector<Array>& arrays) {
  ForEachArray(literal.shape(), [&](const auto& part, const xla::Shape& shape) {
    Array& array = arrays.emplace_back(
        Array{{TypeOf(shape),
               {shape.dimensions().begin(), shape.dimensions().end()}}});
    ForEachElement(literal, part, [&](auto element, size_t) {
      array.elements.push_back(NumberOf(element));
    });
  });
}

// Takes as many from the front of `arrays` as it has room for.
void Fill(Literal& literal, absl::Span<const Array>& arrays) {
  ForEachArray(literal.shape(), [&](const auto& part, const xla::Shape&) {
    ForEachElement(literal, part, [&](auto& element, size_t i) {
      Store(arrays.front().elements[i], element);
    });
    arrays.remove_prefix(1);
  });
}

std::vector<absl::string_view> CombinersOf(const HloInstruction& instruction) {
  if (instruction.opcode() != HloOpcode::kReduce &&
      instruction.opcode() != HloOpcode::kReduceWindow &&
      instruction.opcode() != HloOpcode::kScatter) {
    return {};
  }
  const xla::HloComputation& callee = *instruction.to_apply();
  const HloInstruction* root = callee.root_instruction();
  std::vector<absl::string_view> combiners(callee.num_parameters() / 2);
  for (size_t i = 0; i < combiners.size(); ++i) {
    const HloInstruction* joined =
        root->opcode() == HloOpcode::kTuple ? root->operand(i) : root;
    const std::array pair = {
        callee.parameter_instruction(i),
        callee.parameter_instruction(i + combiners.size())};
    if (joined == pair[1]) combiners[i] = "second";
    if (std::ranges::is_permutation(joined->operands(), pair)) {
      combiners[i] = xla::HloOpcodeString(joined->opcode());
    }
  }
  return combiners;
}

// Those with no one result, and those that depend on layouts.
bool CanEvaluate(const HloInstruction& instruction) {
  bool has_plain_arrays = true;
  ForEachArray(instruction.shape(), [&](const auto&, const xla::Shape& shape) {
    has_plain_arrays &= TypeOf(shape) != nullptr && shape.is_static() &&
                        (!shape.has_layout() || shape.layout().tiles().empty());
  });
  if (instruction.opcode() == HloOpcode::kCustomCall) {
    return instruction.custom_call_target() == kEffectTarget &&
           has_plain_arrays && instruction.operand_count() == 1 &&
           ShapeUtil::Compatible(instruction.shape(),
                                 instruction.operand(0)->shape());
  }
  return has_plain_arrays && instruction.opcode() != HloOpcode::kRng &&
         instruction.opcode() != HloOpcode::kInfeed &&
         instruction.opcode() != HloOpcode::kBitcast &&
         instruction.opcode() != HloOpcode::kFft;
}

int64_t WorkOf(const HloInstruction& instruction) {
  double work = 0;
  ForEachArray(instruction.shape(), [&](const auto&, const xla::Shape& shape) {
    work += ShapeUtil::ElementsIn(shape);
  });
  if (instruction.opcode() == HloOpcode::kDot) {
    for (int64_t summed :
         instruction.dot_dimension_numbers().lhs_contracting_dimensions()) {
      work *= instruction.operand(0)->shape().dimensions(summed);
    }
  } else if (instruction.opcode() == HloOpcode::kConvolution) {
    work *= ShapeUtil::ElementsIn(instruction.operand(1)->shape());
  } else if (instruction.opcode() == HloOpcode::kScatter ||
             instruction.opcode() == HloOpcode::kSelectAndScatter) {
    // Their callees run in an evaluator that isn't ours.
    for (const HloInstruction* operand : instruction.operands()) {
      work += 3 * kWorkOfInstruction * ShapeUtil::ElementsIn(operand->shape());
    }
  }
  return kWorkOfInstruction + std::min(work, 1e15);
}

// What an evaluator shares with those that it makes for callees.
struct Run {
  const xla::HloComputation* entry;
  int64_t work_left;
  const Watcher& watcher;
  absl::string_view within = {};
  std::vector<Evaluation::Effect> effects = {};
  // XLA aborts on an error in any other, such as that of a reduction.
  absl::flat_hash_set<const xla::HloComputation*> may_give_up = {entry};
};

class Evaluator : public xla::HloEvaluator {
 public:
  explicit Evaluator(Run& run) : run_(run) {
    // It would sum in doubles, out of the watcher's sight.
    set_reduce_use_fast_path(false);
  }

  std::unique_ptr<HloEvaluator> CreateEmbedded(int64_t) override {
    return std::make_unique<Evaluator>(run_);
  }

 protected:
  absl::Status Preprocess(const HloInstruction* instruction) override {
    run_.work_left -= WorkOf(*instruction);
    const xla::HloComputation* parent = instruction->parent();
    if (parent == run_.entry) run_.within = instruction->name();
    if (run_.may_give_up.contains(parent)) {
      if (run_.work_left < 0)
        return absl::ResourceExhaustedError("it runs for too long");
      if (xla::HloPredicateIsOp<HloOpcode::kWhile, HloOpcode::kCall,
                                HloOpcode::kConditional>(instruction)) {
        const auto& callees = instruction->called_computations();
        run_.may_give_up.insert(callees.begin(), callees.end());
      }
    }
    return HloEvaluator::Preprocess(instruction);
  }

  absl::Status Postprocess(const HloInstruction* instruction) override {
    if (run_.watcher && instruction->operand_count() > 0) Show(*instruction);
    return HloEvaluator::Postprocess(instruction);
  }

  absl::Status HandleOptimizationBarrier(
      const HloInstruction* barrier) override {
    return PassOn(barrier);
  }
  // XLA's would copy the bytes in whatever order their layout has them.
  absl::Status HandleBitcastConvert(const HloInstruction* convert) override {
    const Literal& operand = GetEvaluatedLiteralFor(convert->operand(0));
    HLOFUZZ_ASSIGN_OR_RETURN(
        Literal result,
        operand.Relayout(xla::LayoutUtil::GetWithDefaultLayout(operand.shape()))
            .BitcastConvert(
                xla::LayoutUtil::GetWithDefaultLayout(convert->shape())));
    evaluated_[convert] = std::move(result);
    return absl::OkStatus();
  }
  absl::Status HandleCustomCall(const HloInstruction* call) override {
    if (call->HasSideEffectNoRecurse())
      Record(call->raw_backend_config_string(), *call);
    return PassOn(call);
  }
  absl::Status HandleOutfeed(const HloInstruction* outfeed) override {
    Record(outfeed->outfeed_config(), *outfeed);
    return HandleAfterAll(outfeed);
  }

 private:
  absl::Status PassOn(const HloInstruction* instruction) {
    evaluated_[instruction] =
        GetEvaluatedLiteralFor(instruction->operand(0)).Clone();
    return absl::OkStatus();
  }

  void Record(const std::string& tag, const HloInstruction& effect) {
    run_.effects.push_back({tag, std::string(run_.within)});
    AppendArrays(GetEvaluatedLiteralFor(effect.operand(0)),
                 run_.effects.back().operands);
  }

  void Show(const HloInstruction& instruction) {
    Operation operation = {.opcode = xla::HloOpcodeString(instruction.opcode()),

                           .within = run_.within,
                           .combiners = CombinersOf(instruction)};
    for (const HloInstruction* operand : instruction.operands()) {
      AppendArrays(GetEvaluatedLiteralFor(operand), operation.operands);
    }
    Literal& result = evaluated_.at(&instruction);
    AppendArrays(result, operation.results);
    if (instruction.opcode() == HloOpcode::kScatter ||
        instruction.opcode() == HloOpcode::kGather) {
      const xla::HloInstructionProto proto = instruction.ToProto();
      operation.makes_promises =
          proto.indices_are_sorted() || proto.unique_indices();
    }
    if (!run_.watcher(operation)) return;
    absl::Span<const Array> changed = operation.results;
    Fill(result, changed);
  }

  Run& run_;
};

}  // namespace

absl::StatusOr<Evaluation> EvaluateWithXla(const xla::HloModule& module,
                                           absl::Span<const Array> arguments,
                                           int64_t most_work,
                                           const Watcher& watcher) {
  for (const xla::HloComputation* computation : module.computations()) {
    for (const HloInstruction* instruction : computation->instructions()) {
      if (!CanEvaluate(*instruction)) {
        return absl::UnimplementedError(
            absl::StrCat("cannot evaluate ", instruction->name()));
      }
      if (WorkOf(*instruction) > most_work) {
        return absl::OutOfRangeError(
            absl::StrCat(instruction->name(), " is too large"));
      }
    }
  }
  const xla::HloComputation& entry = *module.entry_computation();
  std::vector<Literal> literals;
  for (const HloInstruction* parameter : entry.parameter_instructions()) {
    Fill(literals.emplace_back(parameter->shape()), arguments);
  }
  Run run = {&entry, most_work, watcher};
  HLOFUZZ_ASSIGN_OR_RETURN(
      const Literal result,
      Evaluator(run).Evaluate(entry, absl::MakeConstSpan(literals)));
  Evaluation evaluation = {.effects = std::move(run.effects)};
  AppendArrays(result, evaluation.results);
  return evaluation;
}

}  // namespace hlofuzz
