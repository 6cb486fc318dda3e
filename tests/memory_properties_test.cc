// Each rule of memory planning and of the graph utilities can fail.

#include "gmock/gmock.h"
#include "hlo/testing.h"
#include "properties/component.h"
#include "properties/memory/plan.h"
#include "runner/campaign/tapes.h"
#include "runner/process/sandbox.h"
#include "subject/builtin.h"
#include "subject/verifier.h"
#include "tests/faulty/memory.h"

#ifdef HLOFUZZ_WITH_XLA

namespace hlofuzz {

namespace {

struct MemoryFault {
  std::string_view property;
  const char* rule;
  const char* fault;
};

constexpr MemoryFault kMemoryFaults[] = {
    {"scheduler-list", "invalid-schedule", "schedules-backwards"},
    {"scheduler-list", "planning-fails", "gives-up"},
    {"scheduler-dfs", "wrong-peak", "halves-peak"},
    {"scheduler-post-order", "wrong-peak", "doubles-peak"},
    {"scheduler-bfs", "not-breadth-first", "bfs-is-dfs"},
    {"scheduler-post-order", "ignores-postprocessor", "no-postprocessor"},
    {"scheduler-default", "not-the-best", "default-is-bfs"},
    {"dataflow-values", "wrong-value-set", "drops-positions"},
    {"dataflow-values", "missing-use", "forgets-users"},
    {"dataflow-values", "wrong-live-out", "nothing-lives-out"},
    {"dataflow-aliases", "splits-buffer", "shares-nothing"},
    {"dataflow-aliases", "merges-buffers", "shares-all-results"},
    {"ordering-executes-before", "false-order", "all-before"},
    {"ordering-executes-before", "missing-order", "none-before"},
    {"ordering-interference", "missed-interference", "never-interferes"},
    {"ordering-live-ranges", "wrong-flat-order", "counts-backwards"},
    {"ordering-live-ranges", "short-live-range", "ends-early"},
    {"memory-copies", "overwrites-value", "one-place"},
    {"memory-copies", "overwrites-input", "takes-any-argument"},
    {"memory-plan", "reads-elsewhere", "moves-copies"},
    {"memory-plan", "bad-slice", "misaligns"},
    {"memory-plan", "bad-result", "returns-temporaries"},
    {"memory-plan", "invalid-schedule", "runs-backwards"},
    {"memory-plan", "wrong-account", "dumps-too-little"},
    {"memory-plan", "wrong-account", "counts-too-little"},
    {"memory-compiled", "overwrites-value", "one-place"},
    {"memory-heap", "heap-fails", "gives-up"},
    {"memory-heap", "bad-chunk", "misaligns"},
    {"memory-heap", "chunks-overlap", "one-place"},
    {"memory-heap", "wrong-heap-size", "ends-early"},
    {"memory-chunks", "offers-taken-chunk", "looks-too-late"},
    {"memory-chunks", "bad-slices", "has-no-preference"},
    {"memory-chunks", "wrong-usage", "frees-nothing"},
    {"graph-cycles", "wrong-refusal", "accepts-cycles"},
    {"graph-cycles", "wrong-edges", "keeps-edges"},
    {"graph-cycles", "wrong-path", "sees-one-step"},
    {"graph-calls", "wrong-visits", "counts-backwards"},
    {"graph-calls", "wrong-calls", "is-shallow"},
    {"graph-calls", "wrong-call-relation", "reaching-dominates"},
};

Case MemoryCaseOf(const Property& property, int round) {
  Sampler sampler(RandomTape(1, property.name, round));
  return GenerateCase(property, sampler);
}

// Some cases crash XLA, so they run in another process.
TEST(Memory, EachRuleCanFail) {
  const auto sound = WithFaultyMemory(XlaSubject(), "none");
  Sandbox of_sound({sound.get()}, Limits());
  for (const auto& [name, rule, fault] : kMemoryFaults) {
    const Property& property = *FindProperty(name);
    const auto faulty = WithFaultyMemory(XlaSubject(), fault);
    Sandbox of_faulty({faulty.get()}, Limits());
    bool is_caught = false;
    for (int round = 0; round < 300 && !is_caught; ++round) {
      const Case test_case = MemoryCaseOf(property, round);
      const Outcome outcome =
          of_faulty.Run({faulty.get(), &property}, test_case);
      is_caught = outcome.failure() != nullptr &&
                  outcome.failure()->rule == rule &&
                  of_sound.Run({sound.get(), &property}, test_case).kind() ==
                      Outcome::Kind::kPassed;
    }
    EXPECT_TRUE(is_caught) << name << " " << fault;
  }
}

TEST(Memory, EachPropertyHasAFault) {
  for (const char* member : {"memory-plan", "graph-calls"}) {
    for (const Property& property : FindProperty(member)->owner().properties) {
      // dumps_test.cc has that one's.
      if (std::string_view(property.name) == kDumpProperty) continue;
      EXPECT_GT(std::ranges::count(kMemoryFaults, property.name,
                                   &MemoryFault::property),
                0)
          << property.name;
    }
  }
}

TEST(Memory, GeneratedProgramsPassXlasVerifier) {
  for (const char* name : {"memory-plan", "graph-calls"}) {
    for (int round = 0; round < 1000; ++round) {
      const Module module = MemoryCaseOf(*FindProperty(name), round).module;
      const absl::Status status =
          XlaSubject().Need<Verifier>().Validate(module);
      ASSERT_TRUE(status.ok()) << status << "\n" << WriteText(module);
    }
  }
}

}  // namespace

}  // namespace hlofuzz

#endif
