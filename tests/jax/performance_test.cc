// `bench` on the real jaxlib. No test here depends on how long anything takes.

#include "hlo/text/format.h"
#include "models/arguments.h"
#include "subject/origin.h"
#include "tests/jax/fixture.h"
#include "timing/releases/contender.h"

namespace hlofuzz {
namespace {

constexpr char kNeverSlower[] =
    " --benchmark_repetitions=4 --benchmark_min_time=0 --threshold inf ";
// Unless it is fused, its broadcast takes memory of its own.
constexpr char kSumOfProducts[] = R"(HloModule m
sum { x = s32[] parameter(0) y = s32[] parameter(1) ROOT s = s32[] add(x, y) }
ENTRY e {
  p = s32[30] parameter(0)
  b = s32[30,30] broadcast(p), dimensions={0}
  zero = s32[] constant(0)
  i = s32[30,30] iota(), iota_dimension=1
  m = s32[30,30] multiply(b, i)
  ROOT r = s32[30] reduce(m, zero), dimensions={1}, to_apply=sum
})";

class JaxlibBench : public Jaxlib {
 protected:
  int Bench(const std::string& arguments) {
    return Shell(absl::StrCat(Program("hlofuzz"), " bench --out ", Path("json"),
                              kNeverSlower, arguments));
  }
};

TEST_F(JaxlibBench, MeasuresATypicalProgramOnTwoReleases) {
  ASSERT_EQ(Bench("--against jaxlib@0.7.2 --benchmark_filter=stencil "
                  "--memory-threshold inf "
                  "--baseline-out " +
                  Path("old") + " --history " + Path("history")),
            0)
      << output_;
  EXPECT_THAT(output_, AllOf(HasSubstr("jaxlib 0.7.2 -> jaxlib 0.12.2"),
                             Not(HasSubstr("not judged"))));
  ASSERT_EQ(json_["benchmarks"].size(), 8);
  const Json run = json_["benchmarks"][1];
  EXPECT_EQ(run["name"], "run/jaxlib/stencil/real_time");
  EXPECT_GE(run["max_bytes_used"], 2 * 256 * 256 * 4);
  EXPECT_THAT(Read("old"), HasSubstr("jaxlib 0.7.2"));
  EXPECT_THAT(Read("history"), AllOf(HasSubstr("\"jaxlib 0.12.2\""),
                                     HasSubstr("compile/jaxlib/stencil")));
}

TEST_F(JaxlibBench, AWrongValueFailsWithoutBeingTimed) {
  EXPECT_EQ(Bench("tests/data/jaxlib/square_wraps.hlo --subject jaxlib@0.10.2"),
            1)
      << output_;
  EXPECT_THAT(output_, HasSubstr("fails on jaxlib 0.10.2: it is wrong"));
  EXPECT_EQ(json_["benchmarks"][0]["error_occurred"], true);
}

TEST_F(JaxlibBench, NamesADumpsProgramWithoutItsNumber) {
  Write("dump/module_0007.jit_f.before_optimizations.txt", kSumOfProducts);
  Write("dump/module_0007.jit_f.cpu_after_optimizations.txt", kSumOfProducts);
  ASSERT_EQ(Bench(Path("dump") + " --subject jaxlib"), 0) << output_;
  EXPECT_THAT(output_, HasSubstr("Measuring 1 program:"));
  EXPECT_EQ(json_["benchmarks"][0]["name"], "compile/jaxlib/jit_f");
}

TEST_F(JaxlibBench, SeesMoreMemoryUnderAnotherPython) {
  const std::string python = Write(
      "python", "#!/bin/sh\nXLA_FLAGS=--xla_disable_hlo_passes=fusion exec " +
                    PythonOf(kPinnedJaxlib) + " \"$@\"\n");
  fs::permissions(scratch_ / "python", fs::perms::owner_all);
  const std::string program =
      Write("a é.hlo", kSumOfProducts) + " --benchmark_filter=run/ ";
  EXPECT_EQ(Bench(program + "--against jaxlib --python " + python), 1)
      << output_;
  EXPECT_THAT(output_, HasSubstr("MORE MEMORY"));
  EXPECT_EQ(Bench(program + "--subject jaxlib --against " + python), 0)
      << output_;
}

TEST_F(JaxlibBench, RefusesWhatItCannotMeasure) {
  for (const auto& [arguments, cause] :
       std::initializer_list<std::array<const char*, 2>>{
           {"--subject jaxlib,native", "measured alone"},
           {"--subject jaxlib --against origin/main", "--against takes"},
           {"--subject jaxlib --benchmark_format=csv", "here only"},
           {"--subject jaxlib --benchmark_filter='('", "--benchmark_filter"},
           {"--subject jaxlib "
            "tests/data/jax/module_0006.jit_step.cpu_after_optimizations.txt",
            "what the compiler has made"}}) {
    EXPECT_EQ(Bench(arguments), 2) << arguments;
    EXPECT_THAT(output_, HasSubstr(cause));
  }
}

TEST_F(JaxlibBench, EachReleasesProfilerShowsPassesAndKernels) {
  const models::Program program =
      models::Program::Of(ReadText(kSumOfProducts).value(), "").value();
  const std::string arguments = scratch_ / "arguments";
  ASSERT_TRUE(
      WriteArrayFile(arguments, models::DrawArguments(program.module,
                                                      models::Style::kUsual, 0))
          .ok());
  for (const char* release : kTestedJaxlibs) {
    const auto subject =
        NewJaxlibSubject({absl::StrCat("jaxlib@", release)}).value();
    ASSERT_TRUE(subject->Need<External>().SetUp().ok());
    const Profile profile =
        timing::Contender(*subject, program, arguments).Trace(1).value();
    for (const char* stage : {"algsimp", "fusion", "verifier", kCodegenStage})
      EXPECT_TRUE(profile.passes.contains(stage)) << release << ": " << stage;
    EXPECT_THAT(profile.kernels,
                ::testing::Contains(::testing::Key(HasSubstr("fusion"))))
        << release;
  }
}

}  // namespace
}  // namespace hlofuzz
