// The interpreter's numbers, bounds and limits, against results that were
// worked out from the semantics.

#include "reference/values_testing.h"

namespace hlofuzz::values {
namespace {

using ::testing::HasSubstr;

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
      {"x = f32[] -1; a = f32[] sine(x); z = f32[] -0.0; c = c64[] complex(a, "
       "z); r = c64[] sqrt(c)",
       "?", Cause::kRounding},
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
