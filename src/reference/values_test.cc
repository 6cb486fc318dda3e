// The interpreter, against results that were worked out from the semantics.

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "hlo/testing.h"
#include "reference/values/interpreter.h"
#include "reference/values/literal.h"

namespace hlofuzz::values {
namespace {

using ::testing::HasSubstr;

constexpr char kCallees[] = R"(
sum { x = s32[] parameter(0) y = s32[] parameter(1) ROOT z = s32[] add(x, y) }
fsum { x = f32[] parameter(0) y = f32[] parameter(1) ROOT z = f32[] add(x, y) }
fmul { x = f32[] parameter(0) y = f32[] parameter(1) ROOT z = f32[] multiply(x, y) }
max { x = s32[] parameter(0) y = s32[] parameter(1) ROOT z = s32[] maximum(y, x) }
minus { x = s32[] parameter(0) y = s32[] parameter(1) ROOT z = s32[] subtract(x, y) }
second { x = s32[] parameter(0) ROOT y = s32[] parameter(1) }
ge { x = s32[] parameter(0) y = s32[] parameter(1) ROOT z = pred[] compare(x, y), direction=GE }
flt { x = f32[] parameter(0) y = f32[] parameter(1) ROOT z = pred[] compare(x, y), direction=LT }
by_key {
  x = s32[] parameter(0) y = s32[] parameter(1) i = s32[] parameter(2) j = s32[] parameter(3)
  ROOT z = pred[] compare(x, y), direction=LT
}
argmax {
  x = s32[] parameter(0) i = s32[] parameter(1) y = s32[] parameter(2) j = s32[] parameter(3)
  gt = pred[] compare(x, y), direction=GT
  eq = pred[] compare(x, y), direction=EQ
  lt = pred[] compare(i, j), direction=LT
  tie = pred[] and(eq, lt)
  wins = pred[] or(gt, tie)
  v = s32[] select(wins, x, y)
  w = s32[] select(wins, i, j)
  ROOT z = (s32[], s32[]) tuple(v, w)
}
twice { x = s32[] parameter(0) ROOT z = s32[] add(x, x) }
same { ROOT x = s32[] parameter(0) }
small { x = s32[] parameter(0) n = s32[] constant(100) ROOT z = pred[] compare(x, n), direction=LT }
)";

// The lines end in semicolons. "a = s32[] 1" is short for a constant.
Module ProgramOf(absl::string_view lines) {
  std::string body;
  for (absl::string_view line : absl::StrSplit(lines, "; ")) {
    const size_t end = line.find(' ', line.find("= ") + 2);
    const bool is_operation = absl::EndsWith(line, ")")
                                  ? absl::ascii_isalpha(line[end + 1]) ||
                                        line[line.find("= ") + 2] == '('
                                  : absl::StrContains(line.substr(end), '=');
    absl::StrAppend(&body,
                    is_operation
                        ? std::string(line)
                        : absl::StrCat(line.substr(0, end), " constant(",
                                       line.substr(end + 1), ")"),
                    "\n");
  }
  return Parse(kCallees, "ENTRY e {\n", body, "}");
}

struct Example {
  const char* lines;
  // All the elements of the result, with a bar between its arrays.
  const char* result;
  // That of the unspecified ones.
  Cause cause = Cause::kNone;
};

void ExpectResults(std::initializer_list<Example> examples) {
  for (const auto& [lines, result, cause] : examples) {
    const auto run = Interpret(ProgramOf(lines), {});
    ASSERT_EQ(ErrorOf(run), "no error") << lines;
    std::vector<std::string> arrays;
    for (const Tensor& array : run->results) {
      arrays.push_back(absl::StrJoin(WriteElements(array), " "));
      for (int64_t i = 0; i < array.shape().count(); ++i) {
        if (array.at(i).is_specified()) continue;
        EXPECT_STREQ(Describe(array.at(i).cause), Describe(cause)) << lines;
      }
    }
    EXPECT_EQ(absl::StrJoin(arrays, " | "), result) << lines;
  }
}

Element FirstOf(absl::string_view lines) {
  return Interpret(ProgramOf(lines), {}).value().results.at(0).at(0);
}

TEST(Interpreter, WrapsIntegersOfEveryWidth) {
  ExpectResults({
      {"a = s8[2] {100, -128}; r = s8[2] add(a, a)", "-56 0"},
      {"a = u64[] 18446744073709551615; r = u64[] multiply(a, a)", "1"},
      {"a = s4[2] {7, -8}; r = s4[2] multiply(a, a)", "1 0"},
      {"a = u2[] 3; r = u2[] add(a, a)", "2"},
      {"a = s2[] -2; r = s2[] abs(a)", "-2"},
      {"a = s16[3] {-1, 0, 5}; r = s16[3] count-leading-zeros(a)", "0 16 13"},
      {"a = s8[] -1; r = s8[] popcnt(a)", "8"},
      {"a = s8[3] {-8, -8, -8}; b = s8[3] {1, 8, -1}; r = s8[3] "
       "shift-right-logical(a, b)",
       "124 0 0"},
      {"a = s8[3] {-8, -8, 8}; b = s8[3] {1, 8, -1}; r = s8[3] "
       "shift-right-arithmetic(a, b)",
       "-4 -1 0"},
      {"a = u64[2] {3, 3}; b = u64[2] {63, 64}; r = u64[2] shift-left(a, b)",
       "9223372036854775808 0"},
      {"a = s32[4] {-1, -1, 2, 3}; b = s32[4] {-1, -2, -1, 21}; r = s32[4] "
       "power(a, b)",
       "-1 1 0 1870418611"},
      {"a = s32[2] {-7, 7}; b = s32[2] {2, -2}; r = s32[2] remainder(a, b)",
       "-1 1"},
      {"a = u64[] 18446744073709551615; r = u64[] mulhi(a, a)",
       "18446744073709551614"},
  });
  EXPECT_TRUE(FirstOf("a = s8[] 100; b = s8[] add(a, a); r = s8[] not(b)")
                  .has_overflowed);
  EXPECT_FALSE(FirstOf("a = u8[] 200; r = u8[] add(a, a)").has_overflowed);
  EXPECT_FALSE(
      FirstOf("a = s8[] -3; r = s8[] shift-left(a, a)").has_overflowed);
}

TEST(Interpreter, SpreadsWhatIsUnspecifiedElementByElement) {
  ExpectResults({
      {"a = s32[3] {6, 1, -2147483648}; b = s32[3] {3, 0, -1}; c = s32[3] "
       "divide(a, b); r = s32[3] negate(c)",
       "-2 ? ?", Cause::kDivision},
      {"a = s32[2] {0, 1}; b = s32[2] divide(a, a); r = s32[2] and(b, a)",
       "0 1"},
      {"a = s32[2] {0, 1}; b = s32[2] divide(a, a); p = pred[2] {false, true}; "
       "r = s32[2] select(p, b, a)",
       "0 1"},
      {"a = s32[2,1] {{0}, {2}}; b = s32[2,1] divide(a, a); z = s32[] 0; r = "
       "s32[2] reduce(b, z), dimensions={1}, to_apply=sum",
       "? 1", Cause::kDivision},
      {"a = f32[5] {127.9, 128, -128.9, nan, -inf}; r = s8[5] convert(a)",
       "127 ? -128 ? ?", Cause::kConversion},
      {"a = s32[] 1; b = s32[] mystery(a); r = (s32[], s32[]) tuple(a, b)",
       "1 | ?", Cause::kUninterpreted},
      {"r = s32[2] parameter(0)", "? ?", Cause::kNoArgument},
      {"r = s32[2] {...}", "? ?", Cause::kElided},
      {"a = s32[] 0; b = s32[] divide(a, a); r = s32[] while(b), "
       "condition=small, body=twice",
       "?", Cause::kDivision},
  });
  EXPECT_EQ(Interpret(ProgramOf("a = s32[] 1; r = s32[] mystery(a)"), {})
                ->uninterpreted,
            std::set<std::string>{"mystery"});
}

TEST(Interpreter, RoundsToEachFloatType) {
  ExpectResults({
      {"a = f32[3] {257, 259, 3.4e38}; r = bf16[3] convert(a)", "256 260 inf"},
      {"a = f32[3] {2049, 65520, 4e-8}; r = f16[3] convert(a)",
       "2048 inf 5.9604645e-08"},
      {"a = f32[3] {17, 448, 1000}; r = f8e4m3fn[3] convert(a)", "16 448 ?",
       Cause::kRounding},
      {"a = f32[2] {-0.0, 11}; r = f8e5m2fnuz[2] convert(a)", "0 12"},
      {"a = f8e8m0fnu[2] {1, 2}; b = f8e8m0fnu[2] {1.7014118e+38, 1}; "
       "r = f8e8m0fnu[2] divide(a, b)",
       "? 2", Cause::kRounding},
      {"a = f32[2] {5, 0}; r = f8e8m0fnu[2] convert(a)", "4 ?",
       Cause::kRounding},
      {"a = f32[] 257; b = bf16[] 2; r = f32[] multiply(a, b)", "512"},
      {"a = f4e2m1fn[] 6; r = s32[] convert(a)", "6"},
      {"a = f32[4] {1.125, 1.375, 70000, 1e-6}; r = f32[4] "
       "reduce-precision(a), exponent_bits=5, mantissa_bits=2",
       "1 1.5 inf 0"},
      {"a = f32[] 1; r = u8[4] bitcast-convert(a)", "0 0 128 63"},
      {"a = u16[2] {0, 16256}; r = f32[] bitcast-convert(a)", "1"},
      {"a = f32[] nan; r = s32[] bitcast-convert(a)", "?", Cause::kRounding},
      {"a = s32[2,2]{1,0} {{1, 2}, {3, 4}}; r = s32[2,2]{0,1} bitcast(a)",
       "1 3 2 4"},
      {"a = f32[2] {-0.0, nan}; b = f32[2] {0, inf}; r = pred[2] compare(a, "
       "b), direction=LT, type=TOTALORDER",
       "true false"},
      {"a = c64[] (1, 2); b = c64[] (3, -1); r = c64[] multiply(a, b)",
       "(5, 5)"},
      {"a = c128[] (3, 4); r = f64[] abs(a)", "5"},
  });
}

TEST(Interpreter, AllowsAFusedProductToStayUnrounded) {
  ExpectResults({{"a = f32[] 3; r = f32[] fma(a, a, a)", "12"}});
  const Element fused =
      FirstOf("a = f32[] 4097; b = f32[] -16785408; r = f32[] fma(a, a, b)");
  EXPECT_TRUE(fused.real.MayBe(1));
  EXPECT_FALSE(fused.real.MayBe(4));
}

TEST(Interpreter, BoundsComeFromTheComputation) {
  const auto bounds = [](absl::string_view lines) {
    return FirstOf(lines).real;
  };
  EXPECT_TRUE(bounds("a = f32[] 3; b = f32[] 0.25; r = f32[] multiply(a, b)")
                  .is_exact());
  const Bounded third =
      bounds("a = f32[] 1; b = f32[] 3; r = f32[] divide(a, b)");
  EXPECT_TRUE(third.MayBe(1.0 / 3));
  EXPECT_LT(third.radius(), 4e-8);

  const auto sum = [&](const char* numbers) {
    return bounds(absl::StrCat("a = f32[3] ", numbers,
                               "; z = f32[] 0; r = f32[] reduce(a, z), "
                               "dimensions={0}, to_apply=fsum"));
  };
  EXPECT_TRUE(sum("{1000, 1, -1000}").is_exact());
  // One order loses the 1, and another keeps it.
  EXPECT_TRUE(sum("{1e8, 1, -1e8}").MayBe(0) && sum("{1e8, 1, -1e8}").MayBe(1));
  EXPECT_TRUE(sum("{3e38, 3e38, -3e38}").MayBe(3e38) &&
              sum("{3e38, 3e38, -3e38}").MayBe(HUGE_VAL));
  EXPECT_FALSE(sum("{3e38, 3e38, -inf}").is_specified());
  EXPECT_FALSE(bounds("a = f32[3] {1e30, 1e-30, 1e30}; z = f32[] 1; r = f32[] "
                      "reduce(a, z), dimensions={0}, to_apply=fmul")
                   .is_specified());

  // Fused, the product isn't rounded.
  const Bounded fused = bounds(
      "a = f32[] 4097; b = f32[] -16785408; c = f32[] multiply(a, a); r = "
      "f32[] add(c, b)");
  EXPECT_TRUE(fused.MayBe(0) && fused.MayBe(1));
  EXPECT_TRUE(
      bounds("a = f32[] 1e-40; b = f32[] 1e10; r = f32[] multiply(a, b)")
          .MayBe(0));
  EXPECT_TRUE(
      bounds("a = f32[] 150; b = f32[] exponential(a); r = f32[] log(b)")
          .MayBe(150));
  const Bounded e = bounds("a = f32[] 1; r = f32[] exponential(a)");
  EXPECT_TRUE(e.MayBe(M_E) && !e.MayBe(2.71829));
  // Whichever zero the quotient has, the minimum may be it.
  EXPECT_FALSE(bounds("a = f32[] 1e-30; b = f32[] multiply(a, a); z = f32[] "
                      "-0.0; r = f32[] minimum(b, z)")
                   .is_exact());

  ExpectResults({
      {"a = f32[] 1; b = f32[] exponential(a); c = f32[] 2.7182817; r = pred[] "
       "compare(b, c), direction=LT",
       "?", Cause::kRounding},
      {"a = f32[] 1; b = f32[] exponential(a); r = pred[] compare(b, b), "
       "direction=NE",
       "false"},
      {"a = c64[1] {(3e38, nan)}; b = c64[1] {(3, 2)}; r = c64[] dot(a, b), "
       "lhs_contracting_dims={0}, rhs_contracting_dims={0}",
       "?", Cause::kRounding},
      {"a = c128[] (-735, -392); b = c128[] exponential(a); c = f64[] real(b); "
       "z = f64[] 0; r = pred[] compare(c, z), direction=LT",
       "?", Cause::kRounding},
      // The divisor may be zero.
      {"a = c64[] (1, 1); b = c64[] exponential(a); c = c64[] subtract(b, b); "
       "z = c64[] (0, 0); r = c64[] divide(z, c)",
       "?", Cause::kRounding},
  });
}

TEST(Interpreter, LeavesOpenWhatCorrectCompilersDifferOn) {
  ExpectResults({
      {"a = f8e4m3fnuz[] -0.25; r = f8e4m3fnuz[] round-nearest-afz(a)", "0"},
      {"a = c64[1] {(0, 3)}; b = c64[1] {(-2e38, 0)}; r = c64[] dot(a, b), "
       "lhs_contracting_dims={0}, rhs_contracting_dims={0}",
       "?", Cause::kRounding},
      {"a = c64[] (-2, -0.0); r = c64[] sqrt(a)", "?", Cause::kRounding},
      // It is singular, so a solver that inverts it gives only NaN.
      {"a = f32[2,2] {{1, 1}, {0, 0}}; b = f32[1,2] {{1, 1}}; r = f32[1,2] "
       "triangular-solve(a, b), transpose_a=NO_TRANSPOSE",
       "? ?", Cause::kRounding},
  });
  // Only an order that starts in the middle overflows, and then gives NaN.
  const auto product = Interpret(Parse(R"(
    f { p = c64[] parameter(0) q = c64[] parameter(1) ROOT m = c64[] multiply(p, q) }
    ENTRY e {
      a = c64[4] constant({(0, 0), (1e25, 0), (1e25, 0), (0, 0)})
      one = c64[] constant((1, 0))
      ROOT r = c64[] reduce(a, one), dimensions={0}, to_apply=f
    })"),
                                 {});
  EXPECT_EQ(product->results[0].at(0).cause, Cause::kRounding);
  const Element sine = FirstOf(
      "a = f32[] -0.0; b = f32[] 0; c = f32[] maximum(a, b); r = f32[] "
      "sine(c)");
  EXPECT_TRUE(std::signbit(sine.real.low) && !std::signbit(sine.real.high));
}

TEST(Interpreter, MovesElements) {
  ExpectResults({
      {"a = s32[2] {1, 2}; r = s32[2,2] broadcast(a), dimensions={0}",
       "1 1 2 2"},
      {"a = s32[2,3] iota(), iota_dimension=1; r = s32[3,2] transpose(a), "
       "dimensions={1,0}",
       "0 0 1 1 2 2"},
      {"a = s32[6] iota(), iota_dimension=0; b = s32[2] slice(a), "
       "slice={[1:6:3]}; r = s32[2] reverse(b), dimensions={0}",
       "4 1"},
      {"a = s32[3] {1, 2, 3}; z = s32[] 9; r = s32[5] pad(a, z), "
       "padding=-1_1_1",
       "9 2 9 3 9"},
      {"a = s32[1] {1}; b = s32[0] {}; c = s32[2] {2, 3}; r = s32[3] "
       "concatenate(a, b, c), dimensions={0}",
       "1 2 3"},
      {"a = s32[3] {1, 2, 3}; i = u64[] 18446744073709551615; r = s32[2] "
       "dynamic-slice(a, i), dynamic_slice_sizes={2}",
       "2 3"},
      {"a = s32[3] {1, 2, 3}; b = s32[1] {9}; i = s8[] -4; r = s32[3] "
       "dynamic-update-slice(a, b, i)",
       "9 2 3"},
      {"a = s32[] 3; r = s32[] while(a), condition=small, body=twice", "192"},
      {"a = s32[] 3; r = s32[] while(a), condition=small, body=twice, "
       R"(backend_config={"known_trip_count":{"n":"6"}})",
       "192"},
      {"a = s32[] 3; r = s32[] while(a), condition=small, body=twice, "
       R"(backend_config={"known_trip_count":{"n":"5"}})",
       "?", Cause::kPromise},
      {"a = s32[] 3; i = s32[] -1; r = s32[] conditional(i, a, a), "
       "branch_computations={same, twice}",
       "6"},
      {"a = s32[] 3; b = (s32[], s32[], u32[]) copy-start(a); r = s32[] "
       "copy-done(b)",
       "3"},
  });
}

TEST(Interpreter, GathersAndScatters) {
  const auto scatter = [](const char* indices, const char* rest) {
    return absl::StrCat(
        "a = s32[3] {10, 20, 30}; u = s32[2] {1, 2}; i = s32[2] ", indices,
        "; r = s32[3] scatter(a, i, u), update_window_dims={}, "
        "inserted_window_dims={0}, "
        "scatter_dims_to_operand_dims={0}, index_vector_dim=1, to_apply=",
        rest);
  };
  ExpectResults({
      {scatter("{1, 1}", "sum").c_str(), "10 23 30"},
      {scatter("{3, -1}", "sum").c_str(), "10 20 30"},
      {scatter("{2, 0}", "second").c_str(), "2 20 1"},
      {scatter("{1, 1}", "second").c_str(), "10 ? 30", Cause::kOrder},
      {scatter("{1, 1}", "minus").c_str(), "10 17 30"},
      {scatter("{1, 1}", "sum, unique_indices=true").c_str(), "10 ? 30",
       Cause::kPromise},
      {scatter("{2, 0}", "sum, indices_are_sorted=true").c_str(), "? ? ?",
       Cause::kPromise},
      {"a = s32[2,3] {{1, 2, 3}, {4, 5, 6}}; i = s32[2,1] {{7}, {0}}; r = "
       "s32[2] gather(a, i), offset_dims={}, "
       "collapsed_slice_dims={1}, start_index_map={1}, "
       "operand_batching_dims={0}, start_indices_batching_dims={0}, "
       "index_vector_dim=1, slice_sizes={1,1}",
       "3 4"},
      {"a = s32[2,2] {{0, 0}, {0, 0}}; i = s32[2,1] {{1}, {0}}; u = s32[2] {5, "
       "6}; r = s32[2,2] scatter(a, i, u), "
       "update_window_dims={}, inserted_window_dims={1}, "
       "scatter_dims_to_operand_dims={1}, input_batching_dims={0}, "
       "scatter_indices_batching_dims={0}, index_vector_dim=1, to_apply=sum",
       "0 5 6 0"},
  });
}

TEST(Interpreter, ReducesInAnyOrder) {
  const auto reduce = [](const char* initial, const char* callee) {
    return absl::StrCat(
        "a = s32[3] {4, 9, 2}; z = s32[] ", initial,
        "; r = s32[] reduce(a, z), dimensions={0}, to_apply=", callee);
  };
  ExpectResults({
      {reduce("0", "sum").c_str(), "15"},
      {reduce("1", "sum").c_str(), "?", Cause::kInitialValue},
      {reduce("0", "max").c_str(), "9"},
      {reduce("10", "max").c_str(), "?", Cause::kInitialValue},
      {"a = bf16[2] {256, 1}; z = f32[] 0; r = bf16[] reduce(a, z), "
       "dimensions={0}, to_apply=fsum",
       "?", Cause::kUninterpreted},
      {reduce("0", "minus").c_str(), "?", Cause::kOrder},
      {"a = s32[4] {4, 9, 2, 9}; i = s32[4] iota(), iota_dimension=0; m = "
       "s32[] -2147483648; z = s32[] 0; "
       "r = (s32[], s32[]) reduce(a, i, m, z), dimensions={0}, to_apply=argmax",
       "9 | 1"},
      {"a = s32[3] {1, 2, 4}; z = s32[] 0; r = s32[3] reduce-window(a, z), "
       "window={size=2 stride=2 pad=1_1 lhs_dilate=2}, to_apply=sum",
       "1 2 4"},
      {"a = s32[4] {1, 5, 5, 2}; s = s32[3] {1, 10, 100}; z = s32[] 0; r = "
       "s32[4] select-and-scatter(a, s, z), window={size=2}, select=ge, "
       "scatter=sum",
       "0 11 100 0"},
      {"a = s32[2] {5, 7}; b = s32[2] {1, 2}; r = s32[2] map(a, b), "
       "dimensions={0}, to_apply=minus",
       "4 5"},
  });
}

TEST(Interpreter, Sorts) {
  const auto sort = [](const char* rest) {
    return absl::StrCat(
        "a = s32[3] {2, 1, 2}; i = s32[3] iota(), iota_dimension=0; r = "
        "(s32[3], s32[3]) sort(a, i), dimensions={0}, to_apply=by_key",
        rest);
  };
  ExpectResults({
      {sort(", is_stable=true").c_str(), "1 2 2 | 1 0 2"},
      {sort("").c_str(), "1 2 2 | 1 ? ?", Cause::kTies},
      {"a = f32[3] {2, nan, 1}; r = f32[3] sort(a), dimensions={0}, "
       "to_apply=flt",
       "? ? ?", Cause::kNoOrder},
      {"a = f32[4] {1, 7, 3, 7}; r = (f32[3], s32[3]) topk(a), k=3, "
       "largest=true",
       "7 7 3 | 1 3 2"},
      {"a = f32[4] {3, 7, 1, 3}; r = (f32[2], s32[2]) custom-call(a), "
       "custom_call_target=\"TopK\", called_computations={flt}",
       "1 3 | 2 0"},
  });
}

TEST(Interpreter, NormalizesBatches) {
  ExpectResults({
      {"x = f32[2,1] {{1}, {5}}; s = f32[1] {3}; o = f32[1] {10}; r = "
       "(f32[2,1], f32[1], f32[1]) batch-norm-training(x, s, o), epsilon=0, "
       "feature_index=1",
       "7 13 | 3 | 4"},
      {"x = f32[1] {5}; s = f32[1] {3}; m = f32[1] {1}; r = f32[1] "
       "batch-norm-inference(x, s, m, m, s), epsilon=1, feature_index=0",
       "7"},
      {"x = f32[2,1] {{1}, {5}}; s = f32[1] {2}; m = f32[1] {1}; v = f32[1] "
       "{4}; g = f32[2,1] {{4}, {2}}; "
       "r = (f32[2,1], f32[1], f32[1]) batch-norm-grad(x, s, m, v, g), "
       "epsilon=0, feature_index=1",
       "1 -5 | 4 | 6"},
  });
}

TEST(Interpreter, Contracts) {
  ExpectResults({
      {"a = f32[2,2] {{1, 2}, {3, 4}}; r = f32[2,2] dot(a, a), "
       "lhs_contracting_dims={1}, rhs_contracting_dims={0}",
       "7 10 15 22"},
      {"a = s8[2,1] {{100}, {3}}; r = s32[2] dot(a, a), lhs_batch_dims={0}, "
       "rhs_batch_dims={0}, lhs_contracting_dims={1}, rhs_contracting_dims={1}",
       "10000 9"},
      {"a = f32[1] {257}; r = f32[] dot(a, a), lhs_contracting_dims={0}, "
       "rhs_contracting_dims={0}, algorithm=dot_bf16_bf16_f32",
       "65536"},
      {"a = s32[1,1,3] {{{1, 2, 3}}}; k = s32[1,1,2] {{{1, 10}}}; r = "
       "s32[1,1,2] convolution(a, k), dim_labels=bf0_oi0->bf0, window={size=2 "
       "pad=0_1 rhs_dilate=2}",
       "31 2"},
      {"a = s32[1,1,2] {{{1, 2}}}; k = s32[1,1,2] {{{1, 10}}}; r = s32[1,1,2] "
       "convolution(a, k), dim_labels=bf0_oi0->bf0, window={size=2 "
       "lhs_dilate=2 rhs_reversal=1}",
       "10 2"},
      {"a = s32[1,2] {{2, 3}}; k = s32[2,1] {{10}, {100}}; r = s32[1,2] "
       "convolution(a, k), dim_labels=bf_oi->bf, feature_group_count=2",
       "20 300"},
      {"a = s32[2,1] {{2}, {3}}; k = s32[2,1] {{10}, {100}}; r = s32[1,2] "
       "convolution(a, k), dim_labels=bf_oi->bf, batch_group_count=2",
       "20 300"},
      {"a = s8[1,1] {{100}}; r = s8[1,1] convolution(a, a), "
       "dim_labels=bf_oi->bf",
       "16"},
  });
}

TEST(Interpreter, TransformsAndSolves) {
  ExpectResults({
      {"a = f32[2] {3, 1}; b = c64[2] fft(a), fft_type=RFFT, fft_length={2}; r "
       "= f32[2] real(b)",
       "4 2"},
      {"a = c64[3] {(10, 0), (-2, 2), (-2, 0)}; r = f32[4] fft(a), "
       "fft_type=IRFFT, fft_length={4}",
       "1 2 3 4"},
      {"a = f32[2,2] {{4, 2}, {2, 10}}; r = f32[2,2] cholesky(a), lower=true",
       "2 ? 1 3", Cause::kOtherTriangle},
      {"a = f32[1,1] {{-4}}; r = f32[1,1] cholesky(a), lower=true", "?",
       Cause::kNotDefinite},
      {"a = f32[2,2] {{2, 99}, {1, 4}}; b = f32[2,1] {{2}, {9}}; r = f32[2,1] "
       "triangular-solve(a, b), left_side=true, lower=true, "
       "transpose_a=NO_TRANSPOSE",
       "1 2"},
      {"a = f32[2,2] {{2, 99}, {1, 4}}; b = f32[1,2] {{4, 8}}; r = f32[1,2] "
       "triangular-solve(a, b), lower=true, transpose_a=NO_TRANSPOSE",
       "1 2"},
  });
}

// These are the known answers that Random123 gives for a key and counter of 0.
TEST(Interpreter, GivesRandomBitsOfAStatedAlgorithm) {
  ExpectResults({
      {"a = u64[2] {0, 0}; r = (u64[2], u32[2]) rng-bit-generator(a), "
       "algorithm=rng_three_fry",
       "0 1 | 1797259609 2579123966"},
      {"a = u64[3] {0, 0, 0}; r = (u64[3], u32[4]) rng-bit-generator(a), "
       "algorithm=rng_philox",
       "0 1 0 | 1713891541 3781805453 3159862348 2600524760"},
      {"a = u64[2] {0, 0}; r = (u64[2], u32[]) rng-bit-generator(a), "
       "algorithm=rng_default",
       "? ? | ?", Cause::kRandom},
  });
}

TEST(Interpreter, FollowsDynamicSizes) {
  const auto after = [](const char* lines) {
    return absl::StrCat(
        "a = s32[4] {1, 2, 3, 4}; n = s32[] 3; z = s32[] 0; d = s32[<=4] "
        "set-dimension-size(a, n), dimensions={0}; ",
        lines);
  };
  ExpectResults({
      {after("r = s32[<=4] add(d, a)").c_str(), "2 4 6"},
      {after("r = s32[] reduce(d, z), dimensions={0}, to_apply=sum").c_str(),
       "6"},
      {after("r = s32[] dot(d, a), lhs_contracting_dims={0}, "
             "rhs_contracting_dims={0}")
           .c_str(),
       "14"},
      {after("r = s32[<=4] reverse(d), dimensions={0}").c_str(), "3 2 1"},
      {after("c = s32[<=8] concatenate(d, a), dimensions={0}; r = s32[] "
             "get-dimension-size(c), dimensions={0}")
           .c_str(),
       "7"},
      {after("r = s32[1,<=4] reshape(d)").c_str(), "1 2 3"},
      {after(
           "m = s32[] 4; r = s32[<=4] set-dimension-size(d, m), dimensions={0}")
           .c_str(),
       "1 2 3 ?", Cause::kPadding},
  });
}

TEST(Interpreter, RecordsEffects) {
  const auto effects = [](const char* choice) {
    return Interpret(Parse(R"(loud {
      x = s32[] parameter(0)
      y = s32[] custom-call(x), custom_call_target="hlofuzz.effect", custom_call_has_side_effect=true, backend_config="a"
    }
    ENTRY e {
      n = s32[] constant()",
                           choice, R"()
      i = s32[] divide(n, n)
      r = s32[] conditional(i, n), branch_computations={loud}
    })"),
                     {})
        .value()
        .effects;
  };
  EXPECT_EQ(effects("7")
                .value_or(std::vector<Effect>())
                .at(0)
                .operands.at(0)
                .scalar()
                .integer,
            7);
  EXPECT_EQ(effects("0"), std::nullopt);
}

TEST(Interpreter, SkipsWhatPassesItsLimits) {
  const auto reason = [](const char* lines, const Budget& budget = {}) {
    const absl::Status status =
        Interpret(ProgramOf(lines), {}, budget).status();
    return IsSkip(status) ? std::string(status.message()) : "no skip";
  };
  constexpr char kEndless[] =
      "a = s32[] 0; r = s32[] while(a), condition=small, body=same";
  EXPECT_EQ(reason(kEndless, {.steps = 1000}),
            "it takes over 1,000 steps to interpret");
  EXPECT_EQ(reason(kEndless, {.iterations = 5}), "its loops run over 5 times");
  EXPECT_THAT(reason("r = f32[100000,100000] iota(), iota_dimension=0"),
              HasSubstr("elements at one time"));
  EXPECT_THAT(
      reason("a = f32[] 1; r = f32[100000,100000] broadcast(a), dimensions={}"),
      HasSubstr("elements at one time"));
  EXPECT_THAT(reason("a = f32[] 1; b = f32[9999,9999] broadcast(a), "
                     "dimensions={}; r = f32[9999,9999] dot(b, b), "
                     "lhs_contracting_dims={0}, rhs_contracting_dims={0}"),
              HasSubstr("steps to interpret"));
  EXPECT_THAT(reason("a = s32[] 1; r = s32[] call(a), to_apply=same",
                     {.call_depth = 1}),
              HasSubstr("nest over 1 deep"));
  EXPECT_THAT(reason("r = f32[?] parameter(0)"), HasSubstr("no bound"));
  // What is no longer needed isn't held.
  EXPECT_EQ(reason("a = s32[9] iota(), iota_dimension=0; b = s32[9] not(a); c "
                   "= s32[9] not(b); r = s32[9] not(c)",
                   {.elements = 20}),
            "no skip");
}

TEST(Interpreter, NamesAnInstructionThatIsWrong) {
  for (const auto& [lines, cause] :
       std::initializer_list<std::pair<const char*, const char*>>{
           {"a = s32[2] {1, 2}; r = s32[3] negate(a)",
            "it gives s32[2], not s32[3]"},
           {"a = s32[] 1; b = f32[] 1; r = s32[] add(a, b)",
            "f32 where s32 belongs"},
           {"a = s32[2] {1, 2}; r = s32[2] slice(a), slice={[1:3]}",
            "outside an operand"},
           {"a = s32[2] {1, 2}; r = s32[2] transpose(a), dimensions={5}",
            "isn't there"},
           {"r = s32[2] {1}", "too few numbers"}}) {
    EXPECT_THAT(ErrorOf(Interpret(ProgramOf(lines), {})),
                ::testing::AllOf(HasSubstr("instruction r"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace hlofuzz::values
