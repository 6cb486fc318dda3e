// The properties of a whole compiler, on one that has planted faults.

#include "absl/strings/str_replace.h"
#include "generators/compile/features.h"
#include "generators/compile/steps.h"
#include "hlo/testing.h"
#include "properties/compile/batch.h"
#include "properties/compile/check.h"
#include "properties/compile/options.h"
#include "properties/component.h"
#include "properties/jax_script.h"
#include "properties/programs/comparison.h"
#include "properties/programs/inference.h"
#include "reduce/reducer.h"
#include "reference/values/literal.h"
#include "runner/campaign/tapes.h"
#include "subject/driver.h"

namespace hlofuzz {

namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// It has the passes "first" and "second", and runs what they leave by the
// reference. Its faults are about subtractions.
class PlantedCompiler : public Compiler {
 public:
  explicit PlantedCompiler(std::string fault) : fault_(std::move(fault)) {
    subject_.Offer<Compiler>(*this);
  }

  Outcome Check(const Case& program,
                const char* property = "compile-values") const {
    return FindProperty(property)->check(subject_, program);
  }

  absl::StatusOr<std::unique_ptr<Compilation>> Take(
      const Module& module, const CompileOptions&) const override {
    const std::string text = WriteText(module);
    return std::make_unique<Planted>(
        text, text.find(" subtract(") == std::string::npos ? "" : fault_);
  }

 private:
  class Planted : public Compilation {
   public:
    Planted(std::string text, std::string fault)
        : text_(std::move(text)), fault_(std::move(fault)) {}

    absl::StatusOr<std::vector<Call>> Run(
        absl::Span<const std::vector<Array>> sets) const override {
      HLOFUZZ_RETURN_IF_ERROR(Optimize().status());
      std::vector<Call> calls;
      for (const std::vector<Array>& arguments : sets) {
        calls.push_back(CallOf({"pass", "kernel"}, arguments));
        calls.push_back(CallOf({"pass", "kernel", "second-call"}, arguments));
        if (fault_ == "argument") calls.back().changed_arguments = {0};
      }
      return calls;
    }

    absl::StatusOr<std::string> Optimize() const override {
      if (fault_ == "crash")
        throw DriverDeath{DriverDeath::Cause::kCrash, "SIGSEGV", "", "f"};
      if (fault_ == "error") return absl::InternalError("it went wrong");
      if (fault_ == "decline") return absl::UnimplementedError("not yet");
      return TextWith({"pass"});
    }

    absl::StatusOr<std::vector<Snapshot>> Trace(bool) const override {
      std::vector<Snapshot> snapshots = {{kImportStage, "first", text_},
                                         {"first", "second", text_}};
      if (fault_ != "crash" && fault_ != "error")
        snapshots.push_back({"second", kCodegenStage, TextWith({"pass"})});
      return snapshots;
    }

   private:
    using Faults = std::initializer_list<absl::string_view>;

    std::string TextWith(Faults faults) const {
      return std::ranges::count(faults, fault_) > 0
                 ? absl::StrReplaceAll(text_, {{" subtract(", " add("}})
                 : text_;
    }

    Call CallOf(Faults faults, absl::Span<const Array> arguments) const {
      Call call;
      const auto run = values::Interpret(Parse(TextWith(faults)), arguments);
      for (const values::Tensor& tensor : run.value().results) {
        Array& array = call.results.emplace_back(
            Array{{tensor.type().number,
                   {tensor.sizes().begin(), tensor.sizes().end()}}});
        for (int64_t i = 0; i < tensor.shape().count(); ++i)
          array.elements.push_back(NumberOf(tensor.type(), tensor.at(i)));
      }
      return call;
    }

    std::string text_, fault_;
  };

  std::string fault_;
  Subject subject_ = Subject({"planted"});
};

Case Subtraction() {
  return {
      Parse("ENTRY e { p = s32[3] parameter(0) q = s32[3] parameter(1) "
            "ROOT s = s32[3] subtract(p, q) }")};
}

Case CompilerCase(int round, FeatureSet* used = nullptr) {
  Sampler sampler(RandomTape(1, "compile", round));
  Case generated = GenerateCase(*FindProperty("compile-values"), sampler);
  if (used != nullptr) *used |= sampler.used();
  return generated;
}

TEST(Compile, EachFaultBreaksItsRuleAtItsStage) {
  EXPECT_EQ(PlantedCompiler("").Check(Subtraction()).kind(),
            Outcome::Kind::kPassed);
  EXPECT_EQ(PlantedCompiler("decline").Check(Subtraction()).SkipReason(),
            "the compiler declines: not yet");
  for (const auto& [fault, rule, stage] :
       std::initializer_list<std::array<const char*, 3>>{
           {"pass", "wrong-value", "second"},
           {"kernel", "wrong-value", "codegen"},
           {"second-call", "wrong-second-call", "codegen"},
           {"argument", "changes-argument", "codegen"},
           {"error", "compile-fails", "second"},
           {"crash", "crash", "second"}}) {
    const Outcome outcome = PlantedCompiler(fault).Check(Subtraction());
    ASSERT_NE(outcome.failure(), nullptr) << fault;
    EXPECT_EQ(outcome.failure()->rule, rule);
    EXPECT_EQ(outcome.failure()->stage, stage) << fault;
  }
}

TEST(Compile, TheQuickPropertySeesPassesAndNoKernels) {
  const Outcome outcome =
      PlantedCompiler("pass").Check(Subtraction(), "compile-passes");
  ASSERT_NE(outcome.failure(), nullptr);
  EXPECT_EQ(outcome.failure()->rewritten, "subtract");
  EXPECT_EQ(
      PlantedCompiler("kernel").Check(Subtraction(), "compile-passes").kind(),
      Outcome::Kind::kPassed);
}

TEST(Compile, WhatIsNotComparedIsNoPass) {
  const PlantedCompiler compiler("");
  EXPECT_THAT(compiler
                  .Check({Parse("ENTRY e { z = s32[] constant(0) "
                                "ROOT d = s32[] divide(z, z) }")})
                  .SkipReason(),
              HasSubstr("values weren't compared"));
  EXPECT_THAT(compiler
                  .Check({Parse("f { ROOT x = s32[] parameter(0) } ENTRY e { "
                                "p = s32[] parameter(0) ROOT r = s32[] "
                                "fusion(p), kind=kLoop, calls=f }")})
                  .SkipReason(),
              HasSubstr("no input of the compiler"));
  EXPECT_THAT(
      compiler
          .Check({Parse(
              "ENTRY e { p = c64[1] parameter(0) ROOT f = c64[1] fft(p), "
              "fft_type=FFT, fft_length={6} }")})
          .SkipReason(),
      HasSubstr("lengths are not those of its array"));
}

TEST(Compile, AFailureInABatchIsConfirmedAlone) {
  const PlantedCompiler compiler("kernel");
  int confirmed = 0;
  for (int round = 0; round < 300 && confirmed < 3; ++round) {
    const Case batch = CompilerCase(round);
    // The planted fault could make a loop endless.
    if (!batch.Has(verb::kBatch) ||
        std::ranges::count(batch.module.instructions, "while",
                           &Instruction::opcode) > 0)
      continue;
    const Outcome outcome = compiler.Check(batch);
    if (outcome.failure() == nullptr) continue;
    ++confirmed;
    const Case& alone = *outcome.failure()->narrowed;
    EXPECT_FALSE(alone.Has(verb::kBatch));
    EXPECT_LT(alone.InstructionCount(), batch.InstructionCount());
    EXPECT_NE(compiler.Check(alone).failure(), nullptr);
  }
  EXPECT_EQ(confirmed, 3);
}

TEST(Compile, GeneratedProgramsAreValidAndReachFar) {
  FeatureSet used;
  // Each program counts alike, or a few large ones would decide.
  double judged = 0;
  int64_t most_rows = 0;
  int most_rank = 0;
  for (int round = 0; round < 600; ++round) {
    const Case program = CompilerCase(round, &used);
    const Module& module = program.module;
    EXPECT_TRUE(CheckIsFrontEndProgram(module, /*is_sharded=*/false).ok());
    EXPECT_EQ(ErrorOf(OptionsOf(program)), "no error");
    const auto run = values::Interpret(
        module, CompiledArgumentsOf(program).value()[0], kBudgetOfRun);
    ASSERT_FALSE(absl::IsInvalidArgument(run.status()))
        << run.status() << WriteText(module);
    Counters counters;
    if (run.ok()) CountElements(*run, counters);
    const ElementCounts counts(counters);
    judged += static_cast<double>(counts.judged) /
              static_cast<double>(std::max<int64_t>(counts.all, 1));
    for (const Instruction& instruction : module.instructions) {
      const auto shapes = ArgumentShapes(instruction.shape).value();
      for (const ArrayShape& shape : shapes) {
        most_rank = std::max(most_rank, shape.rank());
        for (int64_t size : shape.dimensions)
          most_rows = std::max(most_rows, size);
      }
    }
    // The generator works shapes out in a way of its own.
    Module inferred = module;
    EXPECT_TRUE(InferShapes(inferred));
    EXPECT_EQ(WriteText(inferred), WriteText(module));
  }
  for (Feature each : AllFeatures()) {
    if (absl::string_view(InfoOf(each).group) != feature::kCompiling) continue;
    EXPECT_TRUE(used[static_cast<int>(each)]) << InfoOf(each).name;
  }
  EXPECT_EQ(most_rank, 8);
  EXPECT_GE(most_rows, 100'000);
  EXPECT_GE(judged, 0.9 * 600);
}

TEST(Compile, ReductionShrinksSizesThroughPadsAndWindows) {
  const Case large = {Parse(R"(
    sum { x = f32[] parameter(0) y = f32[] parameter(1) ROOT s = f32[] add(x, y) }
    ENTRY e {
      p = f32[1000,33] parameter(0)
      z = f32[] constant(0)
      a = f32[1003,33] pad(p, z), padding=1_2x0_0
      ROOT w = f32[501,65] reduce-window(a, z), to_apply=sum,
        window={size=3x1 stride=2x1 lhs_dilate=1x2}
    })")};
  // As if a kernel took over at 100 rows.
  const auto fails = [](const Case& c) {
    const std::string text = WriteText(c.module);
    const Instruction& root =
        c.module[c.module.computations[c.module.entry].root];
    const auto sets = CompiledArgumentsOf(c);
    return root.opcode == "reduce-window" &&
           text.find(" pad(") != std::string::npos &&
           text.find("lhs_dilate") != std::string::npos &&
           ArraysOf(root.shape)->front().size() >= 100 &&
           values::Interpret(c.module, sets.value()[0]).ok();
  };
  const Case small =
      Reduce(large, FindProperty("compile-values")->owner().shrinks, fails,
             [] { return false; });
  const Module& module = small.module;
  EXPECT_LT(ArraysOf(module[module.computations[module.entry].root].shape)
                ->front()
                .size(),
            130)
      << WriteText(module);
}

TEST(Compile, StepsBecomeOptionsAndBadOnesAreRefused) {
  Case program = {
      Parse("ENTRY e { p = f32[2,3] parameter(0) q = f32[2,3] "
            "parameter(1) ROOT s = f32[2,3] add(p, q) }")};
  for (const char* step :
       {"donate p", "donate q", "layout p 0.1", "flag xla_cpu_max_isa AVX"})
    program.steps.push_back(ReadStep(step).value());
  const CompileOptions options = OptionsOf(program).value();
  EXPECT_THAT(options.donated, ElementsAre(std::pair(0, -1), std::pair(1, 0)));
  EXPECT_THAT(options.argument_layouts.at(0), ElementsAre(0, 1));
  EXPECT_EQ(options.flags.at("xla_cpu_max_isa"), "AVX");
  for (const char* step : {"layout p 0.0", "result-layout x",
                           "flag xla_dump_to here", "pass cse"}) {
    program.steps = {ReadStep(step).value()};
    EXPECT_THAT(ErrorOf(OptionsOf(program)), HasSubstr(step));
  }
}

TEST(JaxScript, TextStaysText) {
  EXPECT_EQ(AsPythonString(R"(a"""\b)"), R"("a\"\"\"\\b")");
  EXPECT_EQ(AsPythonString("é1\r"), R"(b"\xc3\xa91\x0d".decode())");
}

}  // namespace

}  // namespace hlofuzz
