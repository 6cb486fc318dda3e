// The plan checker, on plans that were worked out by hand and on real ones.

#include "absl/strings/str_replace.h"
#include "base/files.h"
#include "base/text.h"
#include "hlo/memory/plan_reader.h"
#include "hlo/testing.h"
#include "reference/memory/plan_checker.h"

namespace hlofuzz::reference {

namespace {

using ::testing::HasSubstr;

// "p=0 t.1=8" puts values at offsets of one allocation. Each takes 8 bytes.
std::string FaultIn(const std::string& program, absl::string_view offsets) {
  const Module module =
      Parse(absl::StrReplaceAll(program, {{"; ", "\n"}, {"$", "f32[2]"}}));
  MemoryPlan plan = {{{0, {100, /*is_live_out=*/true}}}};
  for (absl::string_view word : absl::StrSplit(offsets, ' ')) {
    const std::vector<std::string> parts =
        absl::StrSplit(word, absl::ByAnyChar(".="));
    plan.placements.push_back(
        {parts[0],
         parts.size() == 3 ? ShapeIndex{std::stoi(parts[1])} : ShapeIndex(),
         {0, std::stoi(parts.back()), 8}});
  }
  const auto trace = TraceOf(module, OrderOf(module, 0));
  if (!trace.ok()) return ErrorOf(trace);
  const PlanReport report = CheckPlan(module, *trace, plan);
  return report.fault ? absl::StrCat(report.fault->expected, ", but ",
                                     report.fault->actual)
                      : "none";
}

TEST(PlanChecker, NamesTheValuesTheBytesAndTheWriter) {
  const std::string program =
      "ENTRY e { p = $ parameter(0); a = $ negate(p); b = $ abs(p); c = $ "
      "add(a, b) }";
  EXPECT_EQ(FaultIn(program, "p=0 a=8 b=16 c=8"), "none");
  EXPECT_EQ(FaultIn(program, "p=0 a=8 b=12 c=24"),
            "c reads a, but the abs b has written b over a, in bytes 12 to 15 "
            "of allocation 0");
  EXPECT_THAT(FaultIn(program, "p=0 a=8 b=16 c=12"),
              HasSubstr("until it ends"));
  EXPECT_THAT(FaultIn(program, "p=0 a=8 b=16 c=96"),
              HasSubstr("within its allocation"));
}

TEST(PlanChecker, ProtectsArgumentsUnlessTheyAreDonated) {
  const std::string program = "ENTRY e { p = $ parameter(0); a = $ negate(p) }";
  EXPECT_THAT(FaultIn(program, "p=0 a=0"), HasSubstr("the argument p stays"));
  EXPECT_EQ(
      FaultIn("HloModule m, input_output_alias={ {}: (0, {}, may-alias) }\n" +
                  program,
              "p=0 a=0"),
      "none");
  EXPECT_THAT(
      FaultIn("ENTRY e { k = $ constant({1, 2}); a = $ negate(k) }", "k=0 a=0"),
      HasSubstr("the constant k stays"));
}

TEST(PlanChecker, LetsOnlyElementwiseWorkOverwriteItsOperand) {
  const auto with = [](const char* last) {
    return FaultIn(
        absl::StrCat("f { x = $ parameter(0); y = $ parameter(1); r = $ "
                     "reverse(y), dimensions={0}; s = $ add(x, r) }\n"
                     "ENTRY e { p = $ parameter(0); i = s32[] constant(0); a = "
                     "$ negate(p); b = $ ",
                     last, " }"),
        "p=0 a=8 b=8");
  };
  for (const char* safe : {"abs(a)", "fusion(a, p), kind=kLoop, calls=f",
                           "dynamic-update-slice(a, p, i)"})
    EXPECT_EQ(with(safe), "none") << safe;
  for (const char* unsafe :
       {"reverse(a), dimensions={0}", "fusion(p, a), kind=kLoop, calls=f",
        "dynamic-update-slice(p, a, i)"})
    EXPECT_THAT(with(unsafe), HasSubstr("b reads a until it ends")) << unsafe;
}

TEST(PlanChecker, FollowsALoopThatSwapsItsState) {
  const auto with = [](const char* body, const char* offsets) {
    return FaultIn(
        absl::StrCat(
            "c { t = ($, $) parameter(0); k = pred[] constant(false) }\n"
            "b { s = ($, $) parameter(0); x = $ get-tuple-element(s), index=0; "
            "y = $ get-tuple-element(s), index=1; ",
            body,
            " }\n"
            "ENTRY e { p = $ parameter(0); a = $ negate(p); d = $ abs(p); i = "
            "($, $) tuple(a, d); w = ($, $) while(i), condition=c, body=b }"),
        absl::StrCat("p=0 a=8 d=16 ", offsets));
  };
  EXPECT_EQ(
      with(
          "z = $ copy(x); u = $ copy(y); v = $ copy(z); r = ($, $) tuple(u, v)",
          "z=24 u=8 v=16"),
      "none");
  EXPECT_THAT(
      with("u = $ copy(y); v = $ copy(x); r = ($, $) tuple(u, v)", "u=8 v=16"),
      HasSubstr("v reads s{0}, but the copy u has written"));
  EXPECT_THAT(with("r = ($, $) tuple(y, x)", "k=32"),
              HasSubstr("s{1} is in bytes 16 to 23"));
  EXPECT_THAT(with("z = $ negate(x); r = ($, $) tuple(z, y)", "z=16"),
              HasSubstr("passes"));
}

TEST(PlanChecker, RunsEachBranchFromTheStateBeforeIt) {
  const auto with = [](const char* last, const char* offsets) {
    return FaultIn(
        absl::StrCat("f { x = $ parameter(0); n = $ negate(x) }\ng { y = $ "
                     "parameter(0) }\n"
                     "ENTRY e { p = $ parameter(0); q = pred[] parameter(1); a "
                     "= $ abs(p); "
                     "c = $ conditional(q, a, a), true_computation=f, "
                     "false_computation=g; r = $ ",
                     last, " }"),
        absl::StrCat("p=0 a=8 r=24 ", offsets));
  };
  EXPECT_EQ(with("negate(c)", "n=8"), "none");
  EXPECT_THAT(with("add(c, a)", "n=8"),
              HasSubstr("r reads a, but the negate n"));
  EXPECT_THAT(with("negate(c)", "n=16"), HasSubstr("y is in bytes 8 to 15"));
}

TEST(PlanChecker, HoldsAnAsynchronousOperationsMemoryUntilItIsDone) {
  const std::string program =
      "ENTRY e { p = $ parameter(0); a = $ abs(p); s = ($, $, u32[]) "
      "copy-start(a); b = $ negate(p); d = $ copy-done(s); r = $ add(b, d) }";
  EXPECT_EQ(FaultIn(program, "p=0 a=8 s.0=16 b=24 r=8"), "none");
  EXPECT_THAT(FaultIn(program, "p=0 a=8 s.0=16 b=8 r=24"),
              HasSubstr("d ends an operation that uses a"));
}

TEST(PlanChecker, AllowsTheSameBytesToBeWrittenAgain) {
  const std::string program =
      "ENTRY e { p = $ parameter(0); a = $ copy(p); b = $ copy(p); r = $ "
      "add(a, b) }";
  EXPECT_EQ(FaultIn(program, "p=0 a=8 b=8 r=16"), "none");
  EXPECT_NE(FaultIn(program, "p=0 a=8 b=12 r=24"), "none");
}

TEST(PlanChecker, SkipsAComputationWithTwoCallers) {
  EXPECT_THAT(FaultIn("f { x = $ parameter(0) }\nENTRY e { p = $ parameter(0); "
                      "a = $ call(p), to_apply=f; b = $ call(a), to_apply=f }",
                      "p=0"),
              HasSubstr("several callers"));
}

TEST(PlanReader, NamesTheLineOfAMistake) {
  constexpr char kPlan[] =
      "\xEF\xBB\xBF"
      "BufferAssignment:\r\n\r\nallocation 3: size 64, maybe-live-out:\r\n "
      "value: <7 w.1{1,0} (phi) @0> (size=8,offset=16): f32[2]\r\n";
  const MemoryPlan plan = ReadPlanText(kPlan, "f").value();
  EXPECT_TRUE(plan.allocations.at(3).is_live_out);
  EXPECT_EQ(plan.placements.at(0).instruction, "w.1");
  EXPECT_EQ(plan.placements[0].index, (ShapeIndex{1, 0}));
  EXPECT_EQ(plan.placements[0].slice, (BufferSlice{3, 16, 8}));
  for (const char* wrong :
       {"offset=-16", "offset=x", "offset=99999999999999999999"})
    EXPECT_THAT(ErrorOf(ReadPlanText(
                    absl::StrReplaceAll(kPlan, {{"offset=16", wrong}}), "f")),
                HasSubstr("f:4: expected"));
  EXPECT_THAT(ErrorOf(ReadPlanText("", "f")), HasSubstr("lists no allocation"));
}

// Moves values onto one that is live, by a rule that needs no trace: it is an
// operand of a later instruction. Gives the moves, and those that were caught.
std::pair<int, int> MoveOntoLiveValues(const Module& module, const Trace& trace,
                                       const MemoryPlan& plan) {
  std::map<std::string, size_t> numbers;
  for (size_t i = 0; i < plan.placements.size(); ++i) {
    if (plan.placements[i].index.empty())
      numbers[plan.placements[i].instruction] = i;
  }
  const auto computes = [&](InstructionId id) {
    return numbers.contains(module[id].name) && module[id].shape[0] != '(' &&
           !IsOneOf(module[id].opcode, {"constant", "parameter"});
  };
  int moves = 0, caught = 0;
  const std::vector<InstructionId>& order = trace.order;
  for (size_t reader = 0; reader < order.size(); ++reader) {
    for (InstructionId victim : module[order[reader]].operands) {
      const size_t birth = std::ranges::find(order, victim) - order.begin();
      if (!computes(victim) || !computes(order[reader]) || birth + 1 >= reader)
        continue;
      const InstructionId writer =
          order[birth + 1 +
                StableHash(module[victim].name, reader) % (reader - birth - 1)];
      if (!computes(writer)) continue;
      MemoryPlan moved = plan;
      const BufferSlice& target =
          plan.placements[numbers[module[victim].name]].slice;
      BufferSlice& slice = moved.placements[numbers[module[writer].name]].slice;
      slice = {target.allocation,
               target.offset + static_cast<int64_t>(reader) % target.size,
               slice.size};
      moved.allocations[target.allocation].size += slice.size;
      ++moves;
      caught += CheckPlan(module, trace, moved).fault.has_value();
    }
  }
  return {moves, caught};
}

TEST(PlanChecker, PassesRealPlansAndCatchesMovedOffsets) {
  std::vector<std::string> paths = ListFiles("tests/data/plan").value();
  if (IsFolder(kSharedInputs))
    std::ranges::copy(ListFiles(absl::StrCat(kSharedInputs, "/jax")).value(),
                      std::back_inserter(paths));
  int all_moves = 0;
  for (const std::string& path : paths) {
    const std::string optimized = ModuleOfPlanFile(path);
    if (optimized.empty()) continue;
    const std::string text = ReadFile(optimized).value();
    const Module module = Parse(text);
    const MemoryPlan plan = ReadPlanOfDump(optimized, text).value();
    const Trace trace = TraceOf(module, OrderOf(module, 0)).value();
    const PlanReport report = CheckPlan(module, trace, plan);
    EXPECT_FALSE(report.fault) << path << report.fault->actual;
    EXPECT_EQ(report.unchecked_reads, 0) << path;
    const auto [moves, caught] = MoveOntoLiveValues(module, trace, plan);
    EXPECT_EQ(caught, moves) << path;
    all_moves += moves;
  }
  EXPECT_GE(all_moves, 10);
  RecordProperty("moves", all_moves);
}

}  // namespace

}  // namespace hlofuzz::reference
