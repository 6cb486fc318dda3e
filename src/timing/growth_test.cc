// No test here reads a clock: the probes make their times up.

#include "timing/growth/growth.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "hlo/text/format.h"
#include "subject/builtin.h"
#include "subject/passes.h"

namespace hlofuzz::timing {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::Pair;

class MadeUpProbe : public Probe {
 public:
  absl::StatusOr<Readings> Read(const std::string& text,
                                const Wanted& wanted) override {
    double n = 0;
    EXPECT_TRUE(absl::SimpleAtod(text, &n));
    const bool stalls = n > 300 && seen_.insert(text).second;
    Readings readings = {
        {"linear", {n * 1e-4}},
        {"n-log-n", {n * std::log2(n) * 1e-5}},
        {"quadratic", {n * n * 1e-6}},
        {"quadratic-output", {n * n * 1e-6, n * n}},
        {"cubic-for-quadratic-output", {n * n * n * 1e-9, n * n}},
        {"quadratic-but-quick", {n * n * 1e-10}},
        {"threshold", {n * (n > 1000 ? 3e-4 : 1e-5)}},
        {"stalled", {n * 2e-5 * (stalls ? n / 200 : 1)}}};
    std::erase_if(readings, [&](auto& each) { return !wanted(each.first); });
    return readings;
  }

 private:
  std::set<std::string> seen_;
};

TEST(Growth, NamesOnlyWhatOutgrowsItsJob) {
  MadeUpProbe probe;
  const Family family = {"f", "", [](int size) { return absl::StrCat(size); },
                         50, 12'800};
  const std::vector<Growth> all =
      MeasureGrowth(
          probe, family, [](auto&) { return true; }, [](int) {})
          .value();
  std::map<std::string, double> found;
  for (const Growth& growth : all) {
    const Exponents exponents = growth.exponents.value_or(Exponents());
    if (exponents.is_excessive()) found[growth.operation] = exponents.measured;
    if (growth.operation == "quadratic") {
      EXPECT_EQ(growth.curve.rbegin()->first, 800) << "slow enough to stop";
    }
  }
  EXPECT_EQ(all.size(), 8);
  EXPECT_THAT(found, ElementsAre(Pair("cubic-for-quadratic-output",
                                      DoubleNear(3, 0.01)),
                                 Pair("quadratic", DoubleNear(2, 0.01))));
}

TEST(Growth, DoublingWithEachLevelIsExponentialUnlessTheOutputIsToo) {
  const auto fit = [](double base_of_output) {
    Curve curve;
    for (int level : {15, 18, 22})
      curve[level] = {std::pow(2.1, level) * 1e-7,
                      std::pow(base_of_output, level)};
    return FitExponents(curve).value_or(Exponents());
  };
  EXPECT_TRUE(fit(1).is_exponential);
  EXPECT_TRUE(fit(1).is_excessive());
  EXPECT_FALSE(fit(2).is_excessive());
}

TEST(Growth, EachFamilyGivesValidProgramsThatGrow) {
  for (const Family& family : AllFamilies()) {
    const std::string text = family.write(family.least_size);
    const absl::StatusOr<Module> module = ReadText(text);
    ASSERT_TRUE(module.ok()) << family.name << ": " << module.status();
    EXPECT_NE(family.write(2 * family.least_size), text) << family.name;
    for (const Subject* subject : BuiltinSubjects()) {
      if (!Offers<Passes>(*subject)) continue;
      EXPECT_EQ(subject->Need<Passes>().Load(*module).status(),
                absl::OkStatus())
          << family.name;
    }
  }
}

}  // namespace
}  // namespace hlofuzz::timing
