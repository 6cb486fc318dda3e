// The generator of programs, the judgement of values, and each rule of passes.

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "generators/passes/families.h"
#include "generators/passes/steps.h"
#include "generators/programs/programs.h"
#include "hlo/graph.h"
#include "hlo/testing.h"
#include "properties/passes/pipeline.h"
#include "properties/passes/stages.h"
#include "properties/passes/triggers.h"
#include "properties/passes/values.h"
#include "properties/programs/shrinks.h"
#include "reduce/reducer.h"
#include "runner/campaign/tapes.h"
#include "runner/process/sandbox.h"
#include "subject/builtin.h"
#include "tests/faulty/subject.h"
#include "triage/diagnosis.h"

namespace hlofuzz {
namespace {

using ::testing::HasSubstr;

TEST(Arrays, SurviveText) {
  for (const char* text : {"s32[] -7", "u64[2] {18446744073709551615, 0}",
                           "pred[2,1] {{true}, {false}}",
                           "f32[5] {-0.0, nan, -inf, 0.1, 3.4028235e+38}",
                           "c128[1] {(0.1, -0.0)}", "s8[2,0] {{}, {}}"}) {
    EXPECT_EQ(WriteArray(ReadArray(text).value()), text);
  }
  EXPECT_THAT(ErrorOf(ReadArray("s8[] 128")), HasSubstr("is no s8"));
  EXPECT_THAT(ErrorOf(ReadArray("s8[2] {1}")), HasSubstr("needs 2 numbers"));
  EXPECT_THAT(ErrorOf(ReadArray("s8[99999999999,0] {}")),
              HasSubstr("needs 0 numbers"));
  EXPECT_THAT(ErrorOf(ReadArray("7")), HasSubstr("expected an array"));
}

TEST(Reproducers, HoldTheirArguments) {
  const auto read = [](const char* arguments) {
    return ReadReproducer(
        absl::StrCat(
            "// hlofuzz-reproducer: 1\n// subject: xla\n// property: "
            "pass-cse\n// edit: pass cse\n",
            arguments,
            "e {\nq = (s8[], f32[1]) parameter(1)\np = s32[] parameter(0)\n}"),
        "f");
  };
  constexpr char kArguments[] =
      "// arg: any\n// arg: s8[] 3\n// arg: f32[1] {nan}\n";
  EXPECT_THAT(WriteCase(read(kArguments).value().test_case),
              HasSubstr(kArguments));
  EXPECT_EQ(ErrorOf(read("// arg: s8[] 1\n")), "f:5: p needs s32[]");
  EXPECT_EQ(ErrorOf(read("// arg: any\n")), "f: no 'arg' line is left for q");
  EXPECT_EQ(ErrorOf(read("// arg: any\n// arg: any\n// arg: any\n")),
            "f:7: no parameter is left for it");
}

TEST(Triggers, HideOnlyWhatMatches) {
  const Case original = {Parse(
      "e {\np = f32[2] parameter(0)\na = f32[2] abs(p)\n"
      "b = f32[2] negate(a)\nc = f32[0] slice(b), slice={[0:0]}\nd = "
      "f32[2] negate(p)\nk = s4[2] convert(p)\nm = pred[2] convert(p)\n}")};
  const auto hidden = [&](const Names& pattern) {
    std::string names;
    const Module module =
        WithOperationsHidden(original, pattern).value_or(original).module;
    for (const Instruction& instruction : module.instructions) {
      if (instruction.opcode == "fusion")
        names += instruction.name.substr(0, 1);
    }
    return names;
  };
  EXPECT_EQ(hidden({"negate|abs"}), "abd");
  EXPECT_EQ(hidden({"*", "of=abs"}), "bc");
  EXPECT_EQ(hidden({"*", "empty"}), "c");
  EXPECT_EQ(hidden({"*", "packed"}), "k");
  EXPECT_EQ(hidden({"*", "with=slice=*0:0*", "type=f*", "from=f32"}), "c");
  EXPECT_EQ(hidden({"negate", "type=s*"}), "");
  EXPECT_FALSE(CheckPattern({"negate", "off=abs"}).ok());
}

#ifdef HLOFUZZ_WITH_XLA

const Passes& Xla() { return XlaSubject().Need<Passes>(); }

Case ProgramOf(const Property& property, int round) {
  Sampler sampler(RandomTape(1, property.name, round));
  return GenerateCase(property, sampler);
}

// A convolution of volumes gives one more dimension than others may make.
TEST(Programs, StayValidAfterAnArrayOfHigherRank) {
  for (int round = 0; round < 200; ++round) {
    Sampler sampler(RandomTape(1, "higher rank", round));
    sampler.SwitchOn("programs");
    ProgramDraft draft = {
        .sampler = sampler, .types = {FindNumberType("f32")}, .sizes = {2}};
    Scope entry(draft);
    draft.module.entry = entry.id();
    AddTransposingBroadcast(entry,
                            entry.Parameter({draft.types[0], {1, 2, 3, 1, 3}}));
    entry.Grow(3);
    entry.FinishWithUnused();
    Compact(draft.module);
    ASSERT_EQ(Xla().Load(draft.module).status(), absl::OkStatus()) << round;
  }
}

TEST(Programs, PassXlasVerifierAndCanBeEvaluated) {
  std::set<std::string> opcodes, types;
  std::set<int> ranks;
  for (int round = 0; round < 4000; ++round) {
    const Module module =
        ProgramOf(*FindProperty(kPipelineProperty), round).module;
    const auto program = Xla().Load(module);
    ASSERT_EQ(ErrorOf(program), "no error") << WriteText(module);
    for (const Instruction& instruction : module.instructions) {
      opcodes.insert(instruction.opcode);
      // Those for the padder have dynamic shapes, which aren't counted.
      const std::vector<ArrayShape> shapes =
          ArraysOf(instruction.shape).value_or(std::vector<ArrayShape>());
      for (const ArrayShape& shape : shapes) {
        types.insert(shape.type->name);
        ranks.insert(shape.rank());
      }
    }
    if (round % 10 != 0) continue;
    // The evaluator lacks some of the rare operations.
    Sampler sampler(RandomTape(1, "plain", round));
    const Module plain = GenerateProgram(sampler, {});
    std::vector<Array> zeros;
    for (InstructionId id : ParametersOf(plain, plain.entry)) {
      const ArrayShape shape = ArraysOf(plain[id].shape)->front();
      zeros.push_back({shape, std::vector<Number>(shape.size())});
    }
    const std::string error = ErrorOf(
        Xla().Load(plain).value()->Evaluate(zeros, 10'000'000, nullptr));
    ASSERT_EQ(error, "no error") << WriteText(plain);
  }
  EXPECT_GE(opcodes.size(), 70);
  for (const NumberType& type : AllNumberTypes())
    EXPECT_THAT(types, ::testing::Contains(type.name));
  EXPECT_THAT(types, ::testing::IsSupersetOf({"s4", "f8e5m2"}));
  EXPECT_EQ(ranks, (std::set{0, 1, 2, 3, 4, 5}));
}

// Two programs of p and q, whose lines end in semicolons.
struct Rewrite {
  const char* name;
  bool is_allowed;
  const char* p;
  const char* q;
  const char* before;
  const char* after;
};

void PrintTo(const Rewrite& rewrite, std::ostream* out) {
  *out << rewrite.name;
}

constexpr Rewrite kRewrites[] = {
    {"reassociation", true, "f32[] 1e8", "f32[] 1",
     "a = add(p, q); subtract(a, p)", "a = subtract(p, p); add(a, q)"},
    {"reciprocal", true, "f32[] 5", "f32[] 3", "divide(p, q)",
     "a = f32[] constant(0.33333334); multiply(p, a)"},
    {"subnormal-reciprocal", true, "f32[] 3e38", "f32[] 3e38", "divide(p, q)",
     "a = f32[] constant(3.333333e-39); multiply(p, a)"},
    {"float-overflow", true, "f32[] 100", "f32[] 0",
     "a = exponential(p); log(a)", "copy(p)"},
    {"signed-overflow", false, "s32[] 46341", "s32[] 0",
     "a = multiply(p, p); compare(a, q), direction=GE",
     "pred[] constant(true)"},
    {"division-by-zero", true, "u32[] 0", "u32[] 0", "divide(p, q)",
     "u32[] constant(1)"},
    {"rounding-decides-a-test", true, "f32[] 1e8", "f32[] 1",
     "a = add(p, q); compare(a, p), direction=GT", "pred[] constant(true)"},
    {"rounding-hides-a-tie", true, "f32[] 1e8", "f32[] 1",
     "a = add(p, q); b = subtract(a, p); compare(b, q), direction=EQ",
     "pred[] constant(true)"},
    {"far-from-a-tie", false, "f32[] 1", "f32[] 3",
     "a = exponential(p); compare(a, q), direction=EQ",
     "pred[] constant(true)"},
    {"zero-of-a-sum", true, "f32[] -0.0", "f32[] 0", "add(p, q)", "copy(p)"},
    {"initial-value", true, "s32[1] {2}", "s32[] 5",
     "reduce(p, q), dimensions={0}, to_apply=sum", "s32[] reshape(p)"},
    {"identity", false, "s32[1] {2}", "s32[] 0",
     "reduce(p, q), dimensions={0}, to_apply=sum", "copy(q)"},
    {"last-place", false, "f32[] 1", "f32[] 2", "add(p, q)",
     "f32[] constant(3.0000002)"},
    {"inexact-but-wrong", false, "f32[] 1", "f32[] 0", "exponential(p)",
     "f32[] constant(2.7184)"},
    {"sign-of-zero", false, "f32[] 0", "f32[] 0", "negate(p)", "copy(p)"},
    {"lost-nan", false, "f32[] nan", "f32[] 0", "multiply(p, q)", "copy(q)"},
    {"unsigned-wrap", false, "u8[] 200", "u8[] 100",
     "a = add(p, q); compare(a, p), direction=GE", "pred[] constant(true)"},
    {"new-overflow", false, "s8[] 100", "s8[] 2", "copy(p)",
     "a = multiply(p, q); divide(a, q)"},
    {"new-division-by-zero", false, "s32[] 4", "s32[] 0", "copy(p)",
     "divide(p, q)"},
    {"beside-a-division-by-zero", false, "s32[2] {0, 2}", "s32[2] {0, 1}",
     "divide(p, q)", "divide(q, q)"},
    {"beside-an-overflow", false, "s8[] 100", "s8[] 1",
     "a = add(p, p); tuple(a, q)", "a = add(p, p); tuple(a, p)"},
};

class Values : public ::testing::TestWithParam<Rewrite> {};
INSTANTIATE_TEST_SUITE_P(Passes, Values, ::testing::ValuesIn(kRewrites));

TEST_P(Values, DifferOnlyWhereTheContractAllows) {
  const std::vector<Array> arguments = {ReadArray(GetParam().p).value(),
                                        ReadArray(GetParam().q).value()};
  const auto load = [&](const char* lines) {
    std::vector<std::string> body = absl::StrSplit(lines, "; ");
    body.back() = "ROOT r = " + body.back();
    return Version(
        Xla()
            .Load(Parse("sum {\nx = s32[] parameter(0)\ny = s32[] "
                        "parameter(1)\nz = s32[] add(x, y)\n}\nENTRY e {\np = ",
                        arguments[0].shape.text(),
                        " parameter(0)\nq = ", arguments[1].shape.text(),
                        " parameter(1)\n", absl::StrJoin(body, "\n"), "\n}"))
            .value());
  };
  Version before = load(GetParam().before), after = load(GetParam().after);
  const auto printed = [&](const Version& version) {
    return WriteArray(version.program()
                          .Evaluate(arguments, 1000, nullptr)
                          .value()
                          .results.back());
  };
  EXPECT_NE(printed(before), printed(after));
  EXPECT_EQ(CompareValues(before, after, arguments).failure() == nullptr,
            GetParam().is_allowed);
}

Verdict FirstFailure(const Property& property, const Subject& subject,
                     Case& failing) {
  for (int round = 0; round < 2000; ++round) {
    failing = ProgramOf(property, round);
    const Outcome outcome = property.check(subject, failing);
    if (!IsSkip(outcome.status()) && outcome.value()) return outcome.value();
  }
  return kPassed;
}

TEST(Passes, EachRuleCanFail) {
  for (const auto& [rule, fault] :
       std::initializer_list<std::pair<const char*, const char*>>{
           {"pass-fails", "pass-gives-up"},
           {"invalid-output", "pass-damages"},
           {"changes-entry-shape", "pass-adds-parameter"},
           {"changes-side-effects", "pass-drops-effects"},
           {"changes-side-effects", "pass-repeats-effects"},
           {"reorders-side-effects", "pass-drops-order"},
           {"hides-change", "pass-keeps-quiet"},
           {"wrong-value", "pass-swaps-operands"},
           {"nothing", "pass-copies-root"}}) {
    Case failing;
    const Verdict verdict =
        FirstFailure(*FindProperty("pass-dce"),
                     FaultySubject(XlaSubject(), "faulty", fault), failing);
    EXPECT_EQ(verdict ? verdict->rule : "nothing", rule) << fault << "\n"
                                                         << WriteCase(failing);
  }
}

TEST(Passes, EachPropertyFindsAndReducesAWrongValue) {
  const FaultySubject subject(XlaSubject(), "faulty", "pass-swaps-operands");
  for (const Target& target : TargetsOf({&subject}, AllProperties())) {
    if (!absl::StartsWith(target.property->name, "pass-")) continue;
    Case failing;
    const Verdict verdict = FirstFailure(*target.property, subject, failing);
    ASSERT_TRUE(verdict) << target.name();
    // The first pass is the guilty one, even if it only prepares for another.
    EXPECT_EQ(verdict->site, StagesOf(failing).value()[0].pass);
    const Case reduced = Reduce(
        *verdict->narrowed, ProgramShrinks(),
        [&](const Case& candidate) {
          return CheckPipeline(subject, candidate)
              .value_or(kPassed)
              .has_value();
        },
        [] { return false; });
    EXPECT_LE(reduced.InstructionCount(), 4) << WriteCase(reduced);
  }
}

// Some programs crash a pass, so they run in another process.
TEST(Passes, EachPassChangesOneInTwentyOfItsPrograms) {
  constexpr int kPrograms = 100;
  Sandbox sandbox({&XlaSubject()}, Limits());
  EXPECT_GE(KnownPasses().size(), 50);
  for (const PassInfo& pass : KnownPasses()) {
    const Property& property = *FindProperty("pass-" + pass.name);
    int64_t changed = 0;
    for (int round = 0; round < kPrograms && 20 * changed < kPrograms; ++round)
      changed += CountOf(
          sandbox.Run({&XlaSubject(), &property}, ProgramOf(property, round))
              .counters,
          {kPassTable, pass.name, "changed"});
    EXPECT_GE(20 * changed, kPrograms) << pass.name;
  }
}

TEST(Passes, GetTheInputThatTheyArePromised) {
  const Case reshape = {
      Parse("e {\np = f32[2,3]{0,1} parameter(0)\nr = f32[6] reshape(p)\n}"),
      {{verb::kPass, {"reshape-decomposer"}}}};
  const auto stages = StagesOf(reshape).value();
  ASSERT_GE(stages.size(), 2);
  EXPECT_EQ(stages.rbegin()[1].pass, kLayoutPass);
  const Outcome outcome = CheckPipeline(XlaSubject(), reshape);
  EXPECT_EQ(outcome.kind(), Outcome::Kind::kPassed);
  EXPECT_EQ(
      CountOf(outcome.counters, {kPassTable, "reshape-decomposer", "compared"}),
      1);
  EXPECT_EQ(CountOf(outcome.counters, {kPassTable, kLayoutPass, "programs"}),
            0);

  Case ordered = reshape;
  ordered.module[1].control_predecessors = {0};
  EXPECT_THAT(CheckPipeline(XlaSubject(), ordered).SkipReason(),
              HasSubstr("before there are fusions or control edges"));
}

TEST(Passes, GetTheSizesOfPackedElementsAgainAfterLayouts) {
  const Case reduce = {
      Parse(R"(f {
  p = s4[] parameter(0)
  q = s32[] parameter(1)
  r = s4[] parameter(2)
  s = s32[] parameter(3)
  ROOT t = (s4[], s32[]) tuple(p, q)
}
ENTRY e {
  a = s4[2] parameter(0)
  b = s32[2] parameter(1)
  c = s4[] parameter(2)
  d = s32[] parameter(3)
  g = (s4[], s32[]) reduce(a, b, c, d), dimensions={0}, to_apply=f
  ROOT h = s4[] get-tuple-element(g), index=0
})"),
      {{verb::kPass, {"sub-byte-size-setter"}}, {verb::kPass, {kLayoutPass}}}};
  const Outcome outcome = CheckPipeline(XlaSubject(), reduce);
  EXPECT_EQ(outcome.failure(), nullptr);
  EXPECT_EQ(CountOf(outcome.counters, {kPassTable, kLayoutPass, "programs"}),
            1);
}

TEST(Passes, ThatHeedLayoutsGetPackedElements) {
  const Case narrow = {Parse(R"(e {
  p = u4[3,3] parameter(0)
  a = u4[3,3] reverse(p), dimensions={1}
  b = u4[1,3] slice(a), slice={[1:2], [0:3]}
  c = u4[3] reshape(b)
  ROOT d = u4[3] add(c, c), control-predecessors={p}
})"),
                       {{verb::kPass, {"algsimp"}},
                        {verb::kOptions, {"algsimp", kLayoutSensitive}}}};
  const Outcome outcome = CheckPipeline(XlaSubject(), narrow);
  EXPECT_EQ(outcome.failure(), nullptr);
  EXPECT_EQ(CountOf(outcome.counters, {kPassTable, "algsimp", "changed"}), 1);
  EXPECT_THAT(FindPass("reshape-decomposer")->Prerequisites(),
              ::testing::Contains(kPackingPass));
}

TEST(Passes, TakeTheOptionsThatACaseNames) {
  Case gather = {Parse("e {\np = f32[4] parameter(0)\ni = s32[2,1] "
                       "parameter(1)\ng = f32[2] gather(p, i), offset_dims={}, "
                       "collapsed_slice_dims={0}, start_index_map={0}, "
                       "index_vector_dim=1, slice_sizes={1}\n}"),
                 {{verb::kPass, {"gather_expander"}}}};
  const auto changes = [&] {
    return CountOf(CheckPipeline(XlaSubject(), gather).counters,
                   {kPassTable, "gather_expander", "changed"});
  };
  EXPECT_EQ(changes(), 1);
  gather.steps.push_back({verb::kOptions, {"gather_expander", "simple"}});
  EXPECT_EQ(changes(), 0);
  gather.steps.back().arguments[1] = "other";
  EXPECT_THAT(ErrorOf(CheckPipeline(XlaSubject(), gather)),
              HasSubstr("no options named 'other'"));
}

TEST(KnownDefects, DoNotHideOtherFaultsOfTheirPass) {
  const std::vector<KnownDefect> known =
      LoadKnownDefects("corpus/known").value();
  const FaultySubject subject(XlaSubject(), "xla", "pass-swaps-operands");
  for (const char* name :
       {"pass-algsimp", "pass-cse", "pass-simplify-while-loops"}) {
    const Target target = {&subject, FindProperty(name)};
    Case failing;
    const Failure failure =
        FirstFailure(*target.property, subject, failing).value();
    EXPECT_EQ(Diagnose(known, target, failing, failure,
                       [&](const Case& c) { return CheckPipeline(subject, c); })
                  .defect,
              nullptr);
  }
}

#endif  // HLOFUZZ_WITH_XLA

}  // namespace
}  // namespace hlofuzz
