#include <set>

#include "base/files.h"
#include "generators/loading/steps.h"
#include "generators/remapping/steps.h"
#include "hlo/testing.h"
#include "runner/campaign/tapes.h"
#include "subject/builtin.h"
#include "tests/faulty/subject.h"
#include "triage/diagnosis.h"
#include "triage/reproducer.h"

#ifdef HLOFUZZ_WITH_XLA
#include "base/text.h"
#include "subject/xla/verifier.h"
#endif

namespace hlofuzz {
namespace {

Case CaseOf(const Property& property, int round) {
  Sampler sampler(RandomTape(1, property.name, round));
  return GenerateCase(property, sampler);
}

// It would run into import-plain-name.
bool IsFatalToXla(const Case& test_case) {
  return test_case.Has(verb::kImport) && !test_case.Has(verb::kNumberNames);
}

struct Expectation {
  const char* property;
  const char* rule;
  const char* fault;
};

void PrintTo(const Expectation& expectation, std::ostream* out) {
  *out << expectation.property << ":" << expectation.fault;
}

constexpr Expectation kExpectations[] = {
    {"reachability-build", "missing-path", "ignores-control-edges"},
    {"reachability-build", "extra-path", "wrong-at-64"},
    {"reachability-build", "wrong-connection", "connects-one-way"},
    {"reachability-build", "wrong-presence", "all-present"},
    {"reachability-dfs", "missing-path", "search-skips-control"},
    {"reachability-primitives", "wrong-row", "sets-transposed"},
    {"reachability-primitives", "wrong-row", "union-stops-at-16"},
    {"reachability-primitives", "wrong-change-flag", "union-always-changes"},
    {"reachability-primitives", "wrong-presence", "all-present"},
    {"reachability-update", "update-differs-from-build", "never-updates-map"},
    {"schedule-verify", "accepts-damaged-schedule", "verifies-anything"},
    {"schedule-verify", "rejects-valid-schedule", "refuses-schedules"},
    {"schedule-verify", "misprints-schedule", "prints-nothing"},
    {"schedule-update", "update-changes-other-thread", "runs-on-all-threads"},
    {"domain-verify", "rejects-consistent-domains", "runs-on-all-threads"},
    {"domain-verify", "verifier-reports-change", "miscounts"},
    {"domain-remove", "wrong-regions", "runs-on-all-threads"},
    {"schedule-update", "update-fails", "refuses-schedules"},
    {"schedule-update", "update-gives-invalid-schedule",
     "never-updates-schedule"},
    {"schedule-update", "update-hides-conflict", "never-updates-schedule"},
    {"schedule-update", "update-reorders", "reschedules"},
    {"schedule-update", "update-places-late", "delays-new"},
    {"schedule-proto", "proto-changes-schedule", "proto-sorts"},
    {"schedule-proto", "accepts-damaged-schedule", "loads-anything"},
    {"schedule-proto", "accepts-damaged-schedule", "saves-anything"},
    {"domain-map", "map-fails", "refuses-domains"},
    {"domain-map", "wrong-regions", "omits-empty-regions"},
    {"domain-map", "region-out-of-order", "lists-backwards"},
    {"domain-map", "wrong-region-query", "domains-share-a-region"},
    {"domain-map", "wrong-metadata-id", "one-metadata-id"},
    {"domain-verify", "accepts-inconsistent-domains", "verifies-anything"},
    {"domain-verify", "rejects-consistent-domains", "refuses-domains"},
    {"domain-remove", "removal-fails", "refuses-domains"},
    {"domain-remove", "accepts-inconsistent-domains", "verifies-anything"},
    {"domain-remove", "wrong-regions", "omits-empty-regions"},
    {"domain-remove", "normalizer-gets-wrong-metadata", "hides-metadata"},
    {"domain-remove", "normalizer-error-lost", "ignores-normalizer"},
    {"domain-remove", "domain-left", "removes-nothing"},
    {"domain-remove", "removal-changes-graph", "swaps-operands"},
    {"domain-remove", "removal-changes-order", "drops-control-edges"},
    {"domain-remove", "wrong-removal-result", "miscounts"},
    {"domain-remove-exits", "domain-left", "removes-nothing"},
    {"domain-remove-exits", "wrong-removal-result", "miscounts"},
    {"text-round-trip", "refuses-valid-module", "refuses-text"},
    {"text-round-trip", "changes-graph", "loses-control"},
    {"text-round-trip", "changes-schedule", "loses-schedule"},
    {"text-round-trip", "changes-graph", "loads-backwards"},
    {"text-damage", "accepts-broken-module", "never-refuses"},
    {"text-parse", "accepts-broken-module", "loses-entry"},
    {"proto-round-trip", "refuses-valid-module", "refuses-protos"},
    {"proto-round-trip", "changes-attribute", "saves-other-name"},
    {"proto-load", "accepts-broken-module", "never-refuses"},
    {"proto-load", "accepts-damaged-schedule", "never-refuses"},
    {"builder-import", "import-fails", "imports-only-once"},
    {"builder-import", "import-changes-graph", "imports-other-opcode"},
    {"tracker-commands", "wrong-handle", "counts-from-0"},
    {"tracker-commands", "wrong-log", "pins-nothing"},
    {"tracker-commands", "wrong-snapshot", "snapshots-too-little"},
    {"tracker-commands", "refuses-valid-request", "needs-callees-first"},
    {"tracker-commands", "wrong-build", "omits-nothing"},
    {"tracker-commands", "copy-builds-otherwise", "names-by-handle"},
    {"session-load", "refuses-valid-request", "needs-callees-first"},
    {"session-load", "accepts-invalid-request", "accepts-self-call"},
    {"session-load", "error-changes-tracker", "leaves-half-a-load"},
    {"session-load", "wrong-load", "returns-last-handle"},
    {"token-inputs", "wrong-has-side-effects", "counts-empty-lists"},
    {"token-inputs", "missing-token-input", "waits-for-one"},
    {"token-inputs", "extra-token-input", "waits-for-all"},
    {"token-device-ordinal", "wrong-ordinal", "skips-else-branch"},
    {"token-device-ordinal", "wrong-ordinal-status", "one-error-code"},
    {"token-core-list", "wrong-core-list", "allows-repeated-cluster"},
};

class EveryRule : public ::testing::TestWithParam<Expectation> {};
INSTANTIATE_TEST_SUITE_P(Properties, EveryRule,
                         ::testing::ValuesIn(kExpectations));

TEST_P(EveryRule, CanFail) {
  const Property& property = *FindProperty(GetParam().property);
  const std::vector<Target> targets = TargetsOf(BuiltinSubjects(), {&property});
  if (targets.empty()) GTEST_SKIP() << "this build has no XLA";
  const Subject& sound = *targets.back().subject;
  const FaultySubject subject(sound, "faulty", GetParam().fault);
  for (int round = 0; round < 2000; ++round) {
    const Case test_case = CaseOf(property, round);
    if (IsFatalToXla(test_case)) continue;
    const Verdict verdict = property.check(subject, test_case).value();
    if (verdict && verdict->rule == GetParam().rule &&
        !property.check(sound, test_case).value()) {
      return;
    }
  }
  FAIL() << "the fault went unnoticed";
}

TEST(Properties, EachIsShownToFail) {
  for (const Property* property : AllProperties()) {
    // pass_properties_test.cc and values_test.cc show it of these.
    if (property->owner().runs_programs) continue;
    // And memory_properties_test.cc of these.
    if (IsOneOf(property->owner().name, {"memory", "graph_utils"})) continue;
    EXPECT_GT(std::ranges::count(kExpectations, std::string(property->name),
                                 &Expectation::property),
              0)
        << property->name;
  }
}

TEST(Properties, HoldOnNativeAndOnItsWrapperWithNoFault) {
  const FaultySubject wrapper(NativeSubject(), "sound", "none");
  for (const Property* property : AllProperties()) {
    if (!property->AppliesTo(wrapper)) continue;
    for (int round = 0; round < 500; ++round) {
      const Case test_case = CaseOf(*property, round);
      const Outcome outcome =
          property->check(round % 2 ? wrapper : NativeSubject(), test_case);
      ASSERT_NE(outcome.kind(), Outcome::Kind::kSkipped)
          << outcome.SkipReason();
      const Verdict& verdict = *outcome;
      ASSERT_FALSE(verdict)
          << WriteReproducer({"native", property->name, *verdict, test_case});
    }
  }
}

// Where native refuses a case, these must not take silence for that refusal.
TEST(Properties, SkipWhatASubjectDoesNotAnswerOrCannotDo) {
  for (const auto& [name, fault] :
       std::initializer_list<std::pair<const char*, const char*>>{
           {"text-parse", "is-unavailable"},
           {"text-damage", "is-unavailable"},
           {"proto-load", "is-unavailable"},
           {"schedule-verify", "is-unavailable"},
           {"schedule-update", "is-unavailable"},
           {"schedule-proto", "is-unavailable"},
           {"domain-verify", "is-unavailable"},
           {"domain-remove", "is-unavailable"},
           {"session-load", "is-unavailable"},
           {"tracker-commands", "is-unavailable"},
           {"schedule-update", "has-no-threads"},
           {"domain-verify", "has-no-threads"},
           {"domain-remove", "has-no-threads"},
           {"reachability-build", "has-tiny-maps"},
           {"reachability-primitives", "has-tiny-maps"},
           {"reachability-update", "has-tiny-maps"}}) {
    const Property& property = *FindProperty(name);
    const FaultySubject subject(NativeSubject(), "faulty", fault);
    int skipped = 0;
    for (int round = 0; round < 200; ++round) {
      const Case test_case = CaseOf(property, round);
      ASSERT_EQ(property.check(NativeSubject(), test_case).kind(),
                Outcome::Kind::kPassed);
      const Outcome outcome = property.check(subject, test_case);
      ASSERT_TRUE(outcome.ok() || IsSkip(outcome.status()))
          << name << outcome.status();
      skipped += outcome.kind() == Outcome::Kind::kSkipped &&
                 !outcome.SkipReason().empty();
    }
    EXPECT_GT(skipped, 0) << name << " " << fault;
  }
}

TEST(Generators, ProduceEveryFeatureAndSize) {
  FeatureSet seen;
  std::set<size_t> sizes;
  for (const Property* property : AllProperties()) {
    for (int round = 0; round < 1000; ++round) {
      Sampler sampler(RandomTape(1, property->name, round));
      const Case test_case = GenerateCase(*property, sampler);
      seen |= sampler.used();
      for (const Computation& computation : test_case.module.computations) {
        sizes.insert(computation.instructions.size());
      }
    }
  }
  for (Feature feature : AllFeatures()) {
    const int i = static_cast<int>(feature);
    EXPECT_TRUE(seen[i]) << InfoOf(feature).name;
  }
  EXPECT_THAT(sizes, ::testing::IsSupersetOf({1, 2, 63, 64, 65, 127, 128, 129,
                                              256, 512, 513, 1024}));
}

TEST(Generators, GiveCasesThatSurviveTextAndTheirTape) {
  for (const Property* property : AllProperties()) {
    for (int round = 0; round < 200; ++round) {
      Sampler sampler(RandomTape(2, property->name, round));
      const Reproducer drawn = {
          "native", property->name, {}, GenerateCase(*property, sampler)};
      const Case read =
          ReadReproducer(WriteReproducer(drawn), "f").value().test_case;
      ASSERT_EQ(WriteCase(read), WriteCase(drawn.test_case));
      ASSERT_EQ(ListedSequences(read.module),
                ListedSequences(drawn.test_case.module));
      Sampler again((Tape(sampler.Drawn())));
      ASSERT_EQ(WriteCase(GenerateCase(*property, again)), WriteCase(read));
    }
  }
}

TEST(Generators, MakeTheSimplestModuleOfZeros) {
  Sampler zeros((Tape()));
  EXPECT_EQ(WriteCase(GenerateCase(*AllProperties()[0], zeros)),
            "HloModule m\nENTRY g0 {\n  ROOT v0 = f32[] parameter(0)\n}\n");
}

TEST(Tapes, ShrinkWhileTheFailureHoldsAndAttemptsLast) {
  int attempts = 0;
  const auto has_large = [&](const Choices& tape) {
    ++attempts;
    return std::ranges::any_of(tape,
                               [](uint32_t value) { return value >= 10; });
  };
  EXPECT_EQ(ShrinkTape({1, 2, 3, 80, 5, 6, 7, 8}, 100, has_large), Choices{10});
  attempts = 0;
  ShrinkTape(Choices(1000, 50), 5, has_large);
  EXPECT_EQ(attempts, 5);
}

#ifdef HLOFUZZ_WITH_XLA

TEST(Generators, PassXlasVerifier) {
  for (const char* name : {"schedule-update", "domain-remove",
                           "text-round-trip", "builder-import"}) {
    for (int round = 0; round < 2000; ++round) {
      const Module module = CaseOf(*FindProperty(name), round).module;
      const absl::Status status =
          VerifyWithXla(module, /*unique_channels=*/true);
      ASSERT_TRUE(status.ok()) << status << "\n" << WriteText(module);
    }
  }
}

TEST(Generators, KeepEveryOperationValidWhenDecorating) {
  Module module = Parse(ReadFile("tests/data/operations.hlo").value());
  ASSERT_EQ(ErrorOf(XlaSubject().Need<Verifier>().Adapt(module, "f")),
            "no error");
  for (int round = 0; round < 300; ++round) {
    Sampler sampler(RandomTape(3, "", round));
    const Module decorated =
        DeriveCase(*FindProperty("domain-map"), module, true, sampler).module;
    const absl::Status status =
        XlaSubject().Need<Verifier>().Validate(decorated);
    ASSERT_TRUE(status.ok()) << status << "\n" << WriteText(decorated);
  }
}

// Each of these faults has the symptom of a known defect.
TEST(KnownDefects, DoNotHideLookAlikes) {
  const std::vector<KnownDefect> known =
      LoadKnownDefects("corpus/known").value();
  for (const Expectation& planted : std::initializer_list<Expectation>{
           {"reachability-build", "missing-path", "forgets-far-paths"},
           {"reachability-dfs", "missing-path", "search-skips-control"},
           {"reachability-update", "update-differs-from-build",
            "never-updates-map"},
           {"schedule-verify", "accepts-damaged-schedule", "verifies-anything"},
           {"domain-map", "wrong-metadata-id", "one-metadata-id"},
           {"domain-remove", "domain-left", "removes-nothing"},
           {"text-round-trip", "refuses-valid-module", "refuses-text"},
           {"proto-load", "accepts-damaged-schedule", "never-refuses"},
           {"builder-import", "import-fails", "imports-only-once"}}) {
    const FaultySubject subject(XlaSubject(), "xla", planted.fault);
    const Target target = {&subject, FindProperty(planted.property)};
    const auto run = [&](const Case& c) {
      return target.property->check(subject, c);
    };
    bool is_new = false;
    for (int round = 0; round < 100 && !is_new; ++round) {
      const Case test_case = CaseOf(*target.property, round);
      if (IsFatalToXla(test_case)) continue;
      const Verdict verdict = run(test_case).value();
      if (!verdict) continue;
      const Diagnosis diagnosis =
          Diagnose(known, target, test_case, *verdict, run);
      is_new =
          diagnosis.defect == nullptr && diagnosis.failure.rule == planted.rule;
    }
    EXPECT_TRUE(is_new) << planted.fault;
  }
}

#endif  // HLOFUZZ_WITH_XLA

}  // namespace
}  // namespace hlofuzz
