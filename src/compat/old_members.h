// Members that released classes had. Each macro stands in its class.

#ifndef HLOFUZZ_COMPAT_OLD_MEMBERS_H_
#define HLOFUZZ_COMPAT_OLD_MEMBERS_H_

#include <map>
#include <string>

#include "properties/outcome.h"

namespace hlofuzz {

struct PassCounts {
  int64_t programs = 0;
  int64_t changed = 0;
  int64_t compared = 0;

  PassCounts& operator+=(const PassCounts& more) {
    programs += more.programs;
    changed += more.changed;
    compared += more.compared;
    return *this;
  }
};

inline void AddPassCounts(const Counters& counters,
                          std::map<std::string, PassCounts>& passes) {
  for (const auto& [key, amount] : counters) {
    const auto& [table, pass, column] = key;
    if (table != "passes") continue;
    passes[pass] +=
        {column == "programs" ? amount : 0, column == "changed" ? amount : 0,
         column == "compared" ? amount : 0};
  }
}

#define HLOFUZZ_OLD_RESULTS_MEMBERS              \
  std::map<std::string, PassCounts> passes = {}; \
  void UpdateOldMembers(const Counters& more) { AddPassCounts(more, passes); }

#define HLOFUZZ_OLD_PROPERTY_MEMBERS \
  bool tests_passes() const { return component() == "pass"; }

#define HLOFUZZ_OLD_FLAGS_MEMBERS                                  \
  std::vector<std::string> passes;                                 \
  std::optional<std::string> pass_command;                         \
  void ReadOldMembers() {                                          \
    if (!passes.empty()) options["--passes"] = passes;             \
    if (pass_command) options["--pass-command"] = {*pass_command}; \
  }

#define HLOFUZZ_OLD_TERMINAL_MEMBERS                     \
  void SetOverlay(std::string path) {                    \
    AddReplayFlag("--xla-overlay", std::move(path));     \
  }                                                      \
  void SetPassCommand(std::string command) {             \
    AddReplayFlag("--pass-command", std::move(command)); \
  }

#define HLOFUZZ_OLD_TEST_BODY_MEMBERS              \
  template <typename Reproducer>                   \
  explicit TestBody(const Reproducer& saved)       \
      : TestBody(saved.test_case, saved.failure) { \
    old_property_ = saved.property;                \
  }                                                \
  const std::string& property() const { return old_property_; }

#define HLOFUZZ_OLD_OVERLAY_MEMBERS                         \
  static std::string ComponentOf(const SourceFile& file) {  \
    if (const Component* aimed = AimedAt(file))             \
      return std::string(aimed->properties[0].component()); \
    return IsUsedByAll(file) ? "*" : "";                    \
  }

#define HLOFUZZ_OLD_COMMAND_MEMBERS                                \
  HLOFUZZ_OLD_METHOD(DropPassesUnlessNamed, DropCostlyUnlessNamed) \
  bool NamesPasses() const {                                       \
    return Names(FindProperty("pass-pipeline")->owner());          \
  }

}  // namespace hlofuzz

#endif  // HLOFUZZ_COMPAT_OLD_MEMBERS_H_
