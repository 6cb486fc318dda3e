#include "subject/xla/evaluator.h"

#include "base/status.h"
#include "hlo/opcodes.h"
#include "hlo/text/format.h"
#include "subject/parts.h"
#include "subject/xla/literals.h"
#include "subject/xla/xla_module.h"
#include "xla/hlo/evaluator/hlo_evaluator.h"
#include "xla/service/hlo_verifier.h"

namespace hlofuzz {
namespace {

using xla::HloInstruction;
using xla::HloOpcode;
using xla::Literal;
using xla::ShapeUtil;

// Running any instruction costs about as much as so many elements.
constexpr int64_t kWorkOfInstruction = 16;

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

// Not those with no one result, nor those that depend on layouts.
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
         instruction.opcode() != HloOpcode::kBitcast;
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
  // With its shortcuts and its faults, as the subject that it is.
  bool is_as_released;
  absl::string_view within = {};
  std::vector<Evaluation::Effect> effects = {};
  // XLA aborts on an error in any other, such as that of a reduction.
  absl::flat_hash_set<const xla::HloComputation*> may_give_up = {entry};
};

class WatchedEvaluator : public xla::HloEvaluator {
 public:
  explicit WatchedEvaluator(Run& run) : run_(run) {
    // It would sum in doubles, out of the watcher's sight.
    if (!run.is_as_released) set_reduce_use_fast_path(false);
  }

  std::unique_ptr<HloEvaluator> CreateEmbedded(int64_t) override {
    return std::make_unique<WatchedEvaluator>(run_);
  }

 protected:
  absl::Status Preprocess(const HloInstruction* instruction) override {
    // Its limit is high for the sake of large arrays, and not of long loops.
    run_.work_left -= WorkOf(*instruction) +
                      (run_.is_as_released ? 8 * kWorkOfInstruction : 0);
    const xla::HloComputation* parent = instruction->parent();
    if (parent == run_.entry) run_.within = instruction->name();
    if (run_.may_give_up.contains(parent)) {
      if (run_.work_left < 0)
        return absl::ResourceExhaustedError("it takes the evaluator too long");
      if (xla::HloPredicateIsOp<HloOpcode::kWhile, HloOpcode::kCall,
                                HloOpcode::kConditional>(instruction)) {
        const auto& callees = instruction->called_computations();
        run_.may_give_up.insert(callees.begin(), callees.end());
      }
    }
    return HloEvaluator::Preprocess(instruction);
  }

  absl::Status Postprocess(const HloInstruction* instruction) override {
    if (run_.watcher && (instruction->operand_count() > 0 ||
                         (run_.is_as_released &&
                          instruction->opcode() != HloOpcode::kParameter)))
      Show(*instruction);
    return HloEvaluator::Postprocess(instruction);
  }

  absl::Status HandleOptimizationBarrier(
      const HloInstruction* barrier) override {
    return PassOn(barrier);
  }
  // XLA's would copy the bytes in whatever order their layout has them.
  absl::Status HandleBitcastConvert(const HloInstruction* convert) override {
    if (run_.is_as_released) return HloEvaluator::HandleBitcastConvert(convert);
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
                           .combiners = CombinersOf(instruction),
                           .name = instruction.name()};
    for (const HloInstruction* operand : instruction.operands()) {
      AppendArrays(GetEvaluatedLiteralFor(operand), operation.operands);
    }
    AppendArrays(GetEvaluatedLiteralFor(&instruction), operation.results);
    if (instruction.opcode() == HloOpcode::kScatter ||
        instruction.opcode() == HloOpcode::kGather) {
      const xla::HloInstructionProto proto = instruction.ToProto();
      operation.makes_promises =
          proto.indices_are_sorted() || proto.unique_indices();
    }
    if (!run_.watcher(operation)) return;
    absl::Span<const Array> changed = operation.results;
    Fill(evaluated_.at(&instruction), changed);
  }

  Run& run_;
};

absl::StatusOr<Evaluation> RunEvaluator(const xla::HloModule& module,
                                        absl::Span<const Array> arguments,
                                        int64_t most_work,
                                        const Watcher& watcher,
                                        bool is_as_released) {
  for (const xla::HloComputation* computation : module.computations()) {
    for (const HloInstruction* instruction : computation->instructions()) {
      if (!CanEvaluate(*instruction)) {
        return Skip("the evaluator isn't given such a ",
                    xla::HloOpcodeString(instruction->opcode()));
      }
      if (WorkOf(*instruction) > most_work) {
        return absl::OutOfRangeError("it is too large for the evaluator");
      }
    }
  }
  const xla::HloComputation& entry = *module.entry_computation();
  std::vector<Literal> literals;
  for (const HloInstruction* parameter : entry.parameter_instructions()) {
    Fill(literals.emplace_back(parameter->shape()), arguments);
  }
  Run run = {&entry, most_work, watcher, is_as_released};
  HLOFUZZ_ASSIGN_OR_RETURN(
      const Literal result,
      WatchedEvaluator(run).Evaluate(entry, absl::MakeConstSpan(literals)));
  Evaluation evaluation = {.effects = std::move(run.effects)};
  AppendArrays(result, evaluation.results);
  return evaluation;
}

class EvaluatedModule : public Executable {
 public:
  explicit EvaluatedModule(std::unique_ptr<xla::HloModule> module)
      : module_(std::move(module)) {}

  absl::StatusOr<std::vector<Array>> Run(
      absl::Span<const Array> arguments,
      const Watcher& watcher) const override {
    // Some seconds.
    constexpr int64_t kMostWork = 30'000'000;
    absl::StatusOr<Evaluation> evaluation = RunEvaluator(
        *module_, arguments, kMostWork, watcher, /*is_as_released=*/true);
    if (evaluation.ok()) return std::move(evaluation->results);
    const absl::Status& error = evaluation.status();
    // It says InvalidArgument for many a type that it lacks.
    return absl::IsInternal(error) ? error : Skip(error.message());
  }

 private:
  std::unique_ptr<xla::HloModule> module_;
};

class HloEvaluators : public Evaluator {
  absl::StatusOr<std::unique_ptr<Executable>> Load(
      const Module& module) const override {
    if (HasElidedConstant(module))
      return Skip(
          "XLA's parser makes up the elements of a constant that has none");
    Module spelt = module;
    SpellOutNegativeZeros(spelt);
    HLOFUZZ_ASSIGN_OR_RETURN(auto parsed, ParseWithXla(WriteText(spelt)));
    xla::HloVerifierOpts options;
    options.allow_mixed_precision = true;
    options.verify_unique_channel_ids = false;
    HLOFUZZ_RETURN_IF_ERROR(
        xla::HloVerifier(std::move(options)).Run(parsed.get()).status());
    return std::make_unique<EvaluatedModule>(std::move(parsed));
  }
};

}  // namespace

absl::StatusOr<Evaluation> EvaluateWithXla(const xla::HloModule& module,
                                           absl::Span<const Array> arguments,
                                           int64_t most_work,
                                           const Watcher& watcher) {
  return RunEvaluator(module, arguments, most_work, watcher,
                      /*is_as_released=*/false);
}

const Evaluator& XlaEvaluator() {
  static const HloEvaluators kEvaluator;
  return kEvaluator;
}

}  // namespace hlofuzz
