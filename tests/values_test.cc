// How much the interpreter judges, and that what it judges can fail.

#include "properties/evaluator/values.h"

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "generators/programs/numbers.h"
#include "generators/programs/programs.h"
#include "hlo/shape.h"
#include "hlo/testing.h"
#include "hlo/text/spans.h"
#include "properties/programs/trials.h"
#include "runner/campaign/tapes.h"
#include "runner/process/sandbox.h"
#include "subject/builtin.h"
#include "subject/evaluator.h"
#include "triage/diagnosis.h"

namespace hlofuzz {

namespace {

Case AnyProgram(int round) {
  Sampler sampler(RandomTape(1, "values", round));
  return GenerateCase(*FindProperty("evaluator-values"), sampler);
}

TEST(Values, NineTenthsOfGeneratedElementsAreJudged) {
  Counters counters;
  for (int round = 0; round < 5000; ++round) {
    const Case program = AnyProgram(round);
    const auto run = values::Interpret(
        program.module, ArgumentSets::Of(program).value()[0], kBudgetOfRun);
    ASSERT_EQ(ErrorOf(run), "no error") << WriteText(program.module);
    EXPECT_THAT(run->uninterpreted, ::testing::IsEmpty())
        << WriteText(program.module);
    CountElements(*run, counters);
  }
  const ElementCounts counts(counters);
  RecordProperty("judged", absl::StrCat(counts.judged, " of ", counts.all));
  EXPECT_GE(10 * counts.judged, 9 * counts.all);
}

TEST(Values, EffectsOfOneTagMayComeInAnyOrder) {
  const auto run = [](std::initializer_list<int> numbers) {
    values::Interpretation emitted;
    for (const int number : numbers)
      emitted.effects.value().push_back(
          {"a",
           {{{values::FindType("s32")}, values::Element::OfInteger(number)}}});
    return emitted;
  };
  const auto rule = [&](std::initializer_list<int> numbers) {
    const Outcome outcome = CompareRuns(run({1, 1, 2}), run(numbers),
                                        {"values", ""}, {"effects", ""});
    return outcome.failure() == nullptr ? "none" : outcome.failure()->rule;
  };
  EXPECT_EQ(rule({2, 1, 1}), "none");
  EXPECT_EQ(rule({1, 2, 2}), "values");
  EXPECT_EQ(rule({1, 2}), "effects");
}

// Changes one opcode, constant, attribute or operand. The program may then be
// invalid, or the same.
void PlantFault(Module& module, Tape& tape) {
  const InstructionId id =
      tape.Draw(static_cast<int>(module.instructions.size()));
  Instruction& instruction = module[id];
  const int kind = tape.Draw(3);
  if (instruction.opcode == "constant") {
    instruction.literal = WriteLiteral(
        DrawConstant(ArraysOf(instruction.shape).value().at(0), tape));
  } else if (kind == 0) {
    instruction.opcode =
        instruction.operands.size() == 1
            ? tape.Pick(std::array{"negate", "abs", "not", "copy", "sign",
                                   "floor", "exponential"})
            : tape.Pick(std::array{"add", "subtract", "multiply", "divide",
                                   "maximum", "minimum", "and", "or", "xor"});
  } else if (kind == 1 && !instruction.attributes.empty()) {
    std::string& value = instruction
                             .attributes[tape.Draw(static_cast<int>(
                                 instruction.attributes.size()))]
                             .value;
    const std::string old = value;
    value = absl::StrReplaceAll(old, {{"LT", "LE"},
                                      {"LE", "GT"},
                                      {"GT", "GE"},
                                      {"GE", "EQ"},
                                      {"EQ", "NE"},
                                      {"NE", "LT"},
                                      {"true", "false"}});
    if (const auto numbers = NumberSpans(old); !numbers.empty()) {
      const absl::string_view number = tape.Pick(numbers);
      value.replace(number.data() - old.data(), number.size(),
                    absl::StrCat(tape.Draw(4)));
    }
  } else if (!instruction.operands.empty()) {
    InstructionId& operand =
        instruction
            .operands[tape.Draw(static_cast<int>(instruction.operands.size()))];
    IdList alike;
    for (InstructionId earlier :
         module.computations[instruction.parent].instructions) {
      if (earlier == id) break;
      if (SameShape(module[earlier].shape, module[operand].shape))
        alike.push_back(earlier);
    }
    operand = tape.Pick(alike);
  }
}

TEST(Values, AProgramOfAnyShapesOrAttributesEndsInAResultOrAnError) {
  int errors = 0;
  for (int round = 0; round < 5000; ++round) {
    Case program = AnyProgram(round);
    Tape tape = RandomTape(2, "damage", round);
    for (int faults = 0; faults < 4; ++faults) PlantFault(program.module, tape);
    Module& module = program.module;
    const auto any = [&]() -> Instruction& {
      return module[tape.Draw(static_cast<int>(module.instructions.size()))];
    };
    if (const std::string shape = any().shape; tape.Chance(50))
      any().shape = shape;
    const auto run = values::Interpret(
        module, ArgumentSets::Of(program).value()[0], kBudgetOfRun);
    errors += absl::IsInvalidArgument(run.status());
    EXPECT_TRUE(run.ok() || IsSkip(run.status()) ||
                absl::IsInvalidArgument(run.status()));
  }
  EXPECT_GT(errors, 1000);
}

#ifdef HLOFUZZ_WITH_XLA

const Evaluator& HloEvaluator() { return XlaSubject().Need<Evaluator>(); }

// By as little as one bit, in an element that the semantics don't leave open.
bool IsChanged(const values::Interpretation& sound,
               const std::vector<Array>& before,
               const std::vector<Array>& after) {
  for (size_t i = 0; i < before.size(); ++i) {
    if (i >= after.size() || before[i].shape != after[i].shape) return true;
    for (int64_t k = 0; k < before[i].shape.size(); ++k) {
      if (!IsSame(before[i].elements[k], after[i].elements[k]) &&
          !IsUndefined(sound.results[i].at(k).cause))
        return true;
    }
  }
  return false;
}

// XLA's evaluator says which faults change a result.
TEST(Values, NineteenInTwentyPlantedFaultsAreReported) {
  // Some of them kill it.
  Sandbox sandbox(BuiltinSubjects(), {});
  int changed = 0, reported = 0;
  for (int round = 0; changed < 1500; ++round) {
    const Case program = AnyProgram(round);
    Case sound = program, faulty = program;
    Tape tape = RandomTape(1, "fault", round);
    PlantFault(faulty.module, tape);
    if (WriteText(faulty.module) == WriteText(sound.module) ||
        !sandbox.Validate(XlaSubject(), faulty).ok())
      continue;
    const ArgumentSets sets = ArgumentSets::Of(program).value();
    bool is_changed = false, is_reported = false;
    for (int set = 0; set < sets.size() && !(is_changed && is_reported);
         ++set) {
      const auto expected =
                     values::Interpret(sound.module, sets[set], kBudgetOfRun),
                 actual =
                     values::Interpret(faulty.module, sets[set], kBudgetOfRun);
      // The evaluator would take long to give up.
      if (values::LoopsTooLong(actual.status())) break;
      SetArguments(sound, sets[set]);
      SetArguments(faulty, sets[set]);
      const auto before = sandbox.Evaluate(XlaSubject(), sound),
                 after = sandbox.Evaluate(XlaSubject(), faulty);
      is_changed |= before.ok() && after.ok() &&
                    IsChanged(expected.value(), *before, *after);
      is_reported |= actual.ok() &&
                     CompareRuns(expected.value(), *actual, {"", ""}, {"", ""})
                             .failure() != nullptr;
    }
    changed += is_changed;
    reported += is_changed && is_reported;
  }
  RecordProperty("reported", absl::StrCat(reported, " of ", changed));
  EXPECT_GE(100 * reported, 95 * changed);
}

// XLA's, on a module in which one opcode stands for another.
class MistakenEvaluator : public Evaluator {
 public:
  MistakenEvaluator(const char* opcode, const char* other)
      : opcode_(opcode), other_(other) {}

  absl::StatusOr<std::unique_ptr<Executable>> Load(
      const Module& module) const override {
    Module mistaken = module;
    for (Instruction& instruction : mistaken.instructions) {
      if (instruction.opcode == opcode_) instruction.opcode = other_;
    }
    return HloEvaluator().Load(mistaken);
  }

 private:
  const char *opcode_, *other_;
};

TEST(EvaluatorValues, NamesTheWrongOperationAndNoKnownDefectHidesIt) {
  const std::vector<KnownDefect> known =
      LoadKnownDefects("corpus/known").value();
  const MistakenEvaluator mistaken("subtract", "add");
  Subject subject(XlaSubject().identity(), &XlaSubject());
  subject.Offer<Evaluator>(mistaken);
  const auto check = [&](const Case& program) {
    return CheckEvaluatorValues(subject, program);
  };
  std::map<std::string, int> ids;
  for (int round = 0; round < 1000; ++round) {
    const Case program = AnyProgram(round);
    if (const Outcome outcome = check(program); outcome.failure() != nullptr)
      ++ids[Diagnose(known, {&subject, FindProperty("evaluator-values")},
                     program, *outcome.failure(), check)
                .id];
  }
  EXPECT_GT(ids["xla-evaluator-wrong-value-of-subtract"], 10);
}

TEST(EvaluatorValues, AnErrorIsAFindingAndAMissingOperationASkip) {
  struct Failing : Evaluator, Executable {
    absl::StatusOr<std::unique_ptr<Executable>> Load(
        const Module&) const override {
      return std::make_unique<Failing>(*this);
    }
    absl::StatusOr<std::vector<Array>> Run(absl::Span<const Array>,
                                           const Watcher&) const override {
      return error;
    }
    absl::Status error;
  } failing;
  Subject subject({"failing"});
  subject.Offer<Evaluator>(failing);
  const Case program = {Parse("e {\nr = s32[2] iota(), iota_dimension=0\n}")};
  failing.error = absl::InternalError("oh no");
  EXPECT_EQ(
      CheckEvaluatorValues(subject, program).value().value_or(Failure()).rule,
      "evaluator-fails");
  failing.error = Skip("no iotas");
  const Outcome skipped = CheckEvaluatorValues(subject, program);
  EXPECT_EQ(skipped.SkipReason(), "no iotas");
  EXPECT_EQ(ElementCounts(skipped.counters).judged, 0);
}

#endif  // HLOFUZZ_WITH_XLA

}  // namespace

}  // namespace hlofuzz
