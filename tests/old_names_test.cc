// Code as it was written for commit b87b117.

#include <gtest/gtest.h>

#include "tests/released/headers.h"

namespace {

using namespace hlofuzz;

class OldSubject : public Subject {
 public:
  std::string name() const override { return "old"; }
  std::string description() const override { return "by its methods"; }
  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override {
    return NativeSubject().Load(module);
  }
  absl::StatusOr<std::vector<std::string>> Admit(
      Module& module, absl::string_view) const override {
    module.name = "admitted";
    return std::vector<std::string>{"renamed"};
  }
  const Loader* loader() const override { return NativeSubject().loader(); }
};

Case OldCaseOf(const Property& property) {
  Dice dice(RandomTape(1, property.name, 3));
  return GenerateCase(property, dice);
}

TEST(OldNames, ASubjectThatOverridesMethodsHasThoseCapabilities) {
  const OldSubject subject;
  std::set<absl::string_view> components;
  for (const Target& target : TargetsOf({&subject}, AllProperties())) {
    components.insert(target.property->component());
    EXPECT_FALSE(RunProperty(target, OldCaseOf(*target.property)).value())
        << target.name();
  }
  EXPECT_EQ(components,
            (std::set<absl::string_view>{"domain", "proto", "reachability",
                                         "schedule", "text"}));
  EXPECT_TRUE(HasLoader(subject) && !HasTokens(subject) &&
              HasTracker(NativeSubject()));

  Module module = OldCaseOf(*AllProperties()[0]).module;
  EXPECT_EQ(AdmitSafely(subject, module, "f", Limits()).value().size(), 1);
  EXPECT_EQ(module.name, "admitted");
}

TEST(OldNames, StepsFeaturesAndChecksAreAsTheyWere) {
  EXPECT_EQ(WriteStep({Verb::kReplace, {"a", "b"}}), "replace a -> b");
  EXPECT_EQ(ReadStep("pass cse")->verb, Verb::kPass);
  EXPECT_STREQ(InfoOf(Feature::kStaleSchedule).name, "stale after edits");
  EXPECT_STREQ(InfoOf(static_cast<Feature>(kFeatureCount - 1)).name, "complex");

  constexpr Property kOld = {
      "old", "", nullptr,
      [](const Subject&, const Case&) -> absl::StatusOr<Verdict> {
        return Failure({"old", ""}, "", "");
      }};
  EXPECT_EQ(kOld.check(NativeSubject(), {}).value()->rule, "old");
  const Case reduced = Reduce(
      OldCaseOf(*FindProperty("domain-map")), [](const Case&) { return true; },
      [] { return false; });
  EXPECT_EQ(reduced.InstructionCount(), 1);
}

#ifdef HLOFUZZ_WITH_XLA
TEST(OldNames, APassCommandAndItsCountsAreStillGlobal) {
  PassCommand() = [](absl::string_view text) { return std::string(text); };
  EXPECT_TRUE(
      CheckPasses(XlaSubject(), OldCaseOf(*FindProperty("pass-command"))).ok());
  EXPECT_EQ(LastPassCounts().at("command").programs, 1);
}
#endif

}  // namespace
