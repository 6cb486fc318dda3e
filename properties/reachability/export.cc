#include "properties/reachability/export.h"

#include <algorithm>
#include <map>

#include "generators/reachability/steps.h"
#include "reference/reachability.h"

namespace hlofuzz {
namespace {

constexpr TestHelper kExpectPathsHelper = {R"(
// A map may add pairs for collectives that share a channel.
template <typename Map>
void ExpectPaths(const HloComputation* computation, const Map& map,
                 bool may_add_pairs, bool by_operands = true,
                 bool by_control_edges = true) {
  for (const HloInstruction* a : computation->instructions()) {
    EXPECT_TRUE(map.IsPresent(a)) << a->name();
    for (const HloInstruction* b : computation->instructions()) {
      SCOPED_TRACE(absl::StrCat("from ", a->name(), " to ", b->name()));
      const bool has_path = HasPath(a, b, by_operands, by_control_edges);
      if (has_path || !may_add_pairs) {
        EXPECT_EQ(map.IsReachable(a, b), has_path);
      }
      EXPECT_EQ(map.IsConnected(a, b),
                map.IsReachable(a, b) || map.IsReachable(b, a));
    }
  }
}
)"};

constexpr TestHelper kExpectFreshHelper = {R"(
void ExpectSameAsFresh(const HloComputation* computation,
                       const HloReachabilityMap& map) {
  const auto fresh = HloReachabilityMap::Build(computation);
  for (const HloInstruction* a : computation->instructions()) {
    for (const HloInstruction* b : computation->instructions()) {
      EXPECT_EQ(map.IsReachable(a, b), fresh->IsReachable(a, b))
          << "from " << a->name() << " to " << b->name();
    }
  }
}
)"};

constexpr TestHelper kRowsHelper = {R"(
// For each instruction in a map, those from which it is reachable.
using Rows = std::map<const HloInstruction*, std::set<const HloInstruction*>>;

Rows RowsOf(const HloComputation* computation, const HloReachabilityMap& map) {
  Rows rows;
  for (const HloInstruction* a : computation->instructions()) {
    for (const HloInstruction* b : computation->instructions()) {
      if (map.IsPresent(a) && map.IsPresent(b) && map.IsReachable(a, b)) {
        rows[b].insert(a);
      }
    }
  }
  return rows;
}

[[maybe_unused]] bool Unite(Rows& rows, const std::vector<HloInstruction*>& inputs,
           const HloInstruction* target) {
  std::set<const HloInstruction*> row = {target};
  for (auto* input : inputs) row.insert(rows[input].begin(), rows[input].end());
  std::swap(row, rows[target]);
  return row != rows[target];
}

[[maybe_unused]] void Replace(Rows& rows, const HloInstruction* a, const HloInstruction* b) {
  const auto row = rows.extract(a);
  rows[b] = row.mapped();
  for (auto& [to, sources] : rows) {
    if (sources.erase(a) > 0) sources.insert(b);
  }
}
)"};

const char* HasSharedChannel(const Module& module, ComputationId id) {
  return reference::SharedChannels(module, id).empty() ? "false" : "true";
}

void CheckNewMaps(TestBody& test, const char* type, bool is_matrix) {
  const Module& module = test.editor().module();
  test.Use(kHasPathHelper);
  test.Use(kExpectPathsHelper);
  for (ComputationId id : module.ComputationIds()) {
    const std::string computation =
        test.GetComputation(module.computations[id].name);
    test.Say(
        "ExpectPaths($0,\n            *$1::Build($0),\n            "
        "/*may_add_pairs=*/$2);",
        computation, type, is_matrix ? HasSharedChannel(module, id) : "false");
  }
}

void ExpectPresence(TestBody& test, const char* type) {
  if (test.Checks({"wrong-presence"})) {
    test.Say(R"(const auto twin = ParseAndReturnUnverifiedModule(text).value();
for (const HloComputation* computation : module->computations()) {
  const auto map = $0::Build(computation);
  for (const HloModule* owner : {module.get(), twin.get()}) {
    for (const HloComputation* other : owner->computations()) {
      for (const HloInstruction* instruction : other->instructions()) {
        EXPECT_EQ(map->IsPresent(instruction), other == computation);
      }
    }
  }
})",
             type);
  }
}

void CheckRestrictedMaps(TestBody& test) {
  test.Say(R"(for (const HloComputation* computation : module->computations()) {
  for (const bool operands : {true, false}) {
    const auto map = HloReachabilityMap::BuildWithRestrictions(
        computation, [&](const HloInstruction* user, auto* inputs) {
          const auto add = [&](const auto& list) {
            inputs->insert(inputs->end(), list.begin(), list.end());
          };
          operands ? add(user->operands()) : add(user->control_predecessors());
        });
    ExpectPaths(computation, *map, false, operands, !operands);
  }
})");
}

absl::Status CheckUpdates(TestBody& test) {
  if (!test.Broke("update-differs-from-build"))
    CheckNewMaps(test, "HloReachabilityMap", /*is_matrix=*/true);
  test.Use(kExpectFreshHelper);
  test.Say(
      R"(std::map<const HloComputation*, std::unique_ptr<HloReachabilityMap>> maps;
for (const HloComputation* computation : module->computations()) {
  maps[computation] = HloReachabilityMap::Build(computation);
})");
  std::vector<Step> steps = test.test_case().steps;
  steps.push_back({Verb::kUpdate});
  std::vector<std::string> changed;
  for (const Step& step : steps) {
    if (step.IsEdit()) {
      HLOFUZZ_ASSIGN_OR_RETURN(const Edit edit, test.MakeEdit(step));
      changed.push_back(test.editor().module()[edit.target].name);
    } else if (step.verb == Verb::kUpdate) {
      test.Say(R"(for (const HloInstruction* changed : $0) {
  maps[changed->parent()]->UpdateReachabilityThroughInstruction(changed);
}
for (const auto& [computation, map] : maps) {
  ExpectSameAsFresh(computation, *map);
})",
               test.GetAll(std::exchange(changed, {})));
    }
  }
  if (!test.Broke("update-differs-from-build"))
    CheckNewMaps(test, "HloReachabilityMap", /*is_matrix=*/true);
  return absl::OkStatus();
}

void CheckPrimitive(TestBody& test, const Step& step) {
  const auto words = absl::MakeSpan(step.arguments);
  const std::string first = test.Get(words[0]);
  if (step.verb == verb::kSetReachable) {
    test.Say("map->SetReachable($0, $1);\nrows[$1].insert($0);", first,
             test.Get(words[1]));
  } else if (step.verb == verb::kReplace) {
    test.Say("map->Replace($0, $1);\nReplace(rows, $0, $1);", first,
             test.Get(words[1]));
  } else {
    test.Say("inputs = $0;", test.GetAll(words.subspan(1)));
    if (step.verb == verb::kUnion) {
      test.Say(
          "EXPECT_EQ(map->SetReachabilityToUnion(inputs, $0), Unite(rows, "
          "inputs, $0));",
          first);
    } else if (step.verb == verb::kFastUnion) {
      test.Say(
          "map->FastSetReachabilityToUnion(inputs, $0);\nUnite(rows, inputs, "
          "$0);",
          first);
    } else {
      test.Say(R"({
  std::vector<HloReachabilityMap::Index> indices;
  for (auto* input : inputs) indices.push_back(map->GetIndex(input));
  map->FastSetReachabilityToUnion(indices, map->GetIndex($0));
  Unite(rows, inputs, $0);
})",
               first);
    }
  }
  test.Say("EXPECT_EQ(RowsOf(computation, *map), rows);");
}

absl::Status CheckPrimitives(TestBody& test) {
  const std::vector<Step>& steps = test.test_case().steps;
  const auto is_primitive = [](const Step& step) {
    return step.verb >= verb::kSetReachable;
  };
  const auto first = std::ranges::find_if(steps, is_primitive);
  test.Use(kRowsHelper);
  test.Say("const HloComputation* computation = $0;",
           first == steps.end() ? "module->entry_computation()"
                                : test.Get(first->arguments[0]) + "->parent()");
  if (test.test_case().Has(verb::kStartEmpty)) {
    test.Say(R"(const auto all = computation->MakeInstructionPostOrder();
const auto map = std::make_unique<HloReachabilityMap>(all);
Rows rows;
for (const HloInstruction* instruction : all) rows[instruction] = {instruction};
EXPECT_EQ(RowsOf(computation, *map), rows);)");
  } else {
    test.Say(
        "const auto map = HloReachabilityMap::Build(computation);\nRows rows = "
        "RowsOf(computation, *map);");
  }
  test.Say("std::vector<HloInstruction*> inputs;");
  for (const Step& step : steps) {
    if (step.IsEdit()) HLOFUZZ_RETURN_IF_ERROR(test.MakeEdit(step).status());
    if (is_primitive(step)) CheckPrimitive(test, step);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteMapBuildTest(TestBody& test) {
  test.ParseModule();
  test.Include("xla/hlo/analysis/hlo_reachability.h");
  CheckNewMaps(test, "HloReachabilityMap", /*is_matrix=*/true);
  ExpectPresence(test, "HloReachabilityMap");
  CheckRestrictedMaps(test);
  return absl::OkStatus();
}

absl::Status WriteSearchTest(TestBody& test) {
  test.ParseModule();
  test.Include("xla/hlo/analysis/hlo_dfs_reachability.h");
  CheckNewMaps(test, "HloDfsReachability", /*is_matrix=*/false);
  ExpectPresence(test, "HloDfsReachability");
  return absl::OkStatus();
}

absl::Status WriteMapPrimitivesTest(TestBody& test) {
  test.ParseModule();
  test.Include("xla/hlo/analysis/hlo_reachability.h");
  return CheckPrimitives(test);
}

absl::Status WriteMapUpdateTest(TestBody& test) {
  test.ParseModule();
  test.Include("xla/hlo/analysis/hlo_reachability.h");
  return CheckUpdates(test);
}

}  // namespace hlofuzz
