#include "report/json.h"

#include <nlohmann/json.hpp>

#include "runner/interrupt.h"

namespace hlofuzz {
namespace {

using Json = nlohmann::ordered_json;

Json ToJson(const Finding& finding) {
  const Reproducer& reproducer = finding.reproducer;
  Json json = {{"id", finding.id},
               {"status", finding.is_new ? "new" : "known"},
               {"subject", reproducer.subject},
               {"property", reproducer.property},
               {"rule", reproducer.failure.rule},
               {"statement", reproducer.failure.statement},
               {"expected", reproducer.failure.expected},
               {"actual", reproducer.failure.actual},
               {"instructions", reproducer.test_case.InstructionCount()},
               {"reproducer", finding.path},
               {"summary", finding.summary},
               {"note", finding.note},
               {"cases", finding.cases},
               {"seconds", finding.seconds},
               {"inputs", finding.inputs},
               {"rewritten", reproducer.failure.rewritten},
               {"first_case", finding.first_case},
               {"listed_example", finding.is_listed_example},
               {"replay_flags", finding.replay_flags}};
  if (finding.caused_by_overlay) {
    json["caused_by_overlay"] = *finding.caused_by_overlay;
    json["on_release"] = finding.on_release;
  }
  return json;
}

}  // namespace

const char* NameOf(InputResult::Status status) {
  static constexpr const char* kNames[] = {"checked", "skipped", "rejected"};
  return kNames[static_cast<int>(status)];
}

std::string WriteJson(const Results& results) {
  Json json = {{"version", kJsonVersion},
               {"seed", results.seed},
               {"cases", results.cases},
               {"seconds", results.seconds()},
               {"interrupted", Interrupted() || results.was_interrupted},
               {"shard", results.shard.text()},
               {"instructions", results.instructions},
               {"largest_module", results.largest_module},
               {"errors", results.errors},
               {"subjects", Json::object()},
               {"inputs", Json::array()},
               {"findings", Json::array()},
               {"stale_known", results.stale_known},
               {"overlay", results.overlaid},
               {"fixed", Json::array()},
               {"warnings", results.warnings},
               {"properties", Json::object()},
               {"features", Json::object()},
               {"passes", Json::object()},
               {"targets", Json::array()}};
  for (const auto& [name, description] : results.subjects) {
    json["subjects"][name] = description;
  }
  for (const MergedRun& run : results.merged)
    json["merged"].push_back({{"seed", run.seed},
                              {"shard", run.shard.text()},
                              {"fuzzing", run.is_fuzzing}});
  for (const InputResult& input : results.inputs) {
    json["inputs"].push_back({{"path", input.path},
                              {"status", NameOf(input.status)},
                              {"instructions", input.instructions},
                              {"note", input.note}});
  }
  for (const KnownDefect& defect : results.fixed)
    json["fixed"].push_back(defect.id);
  for (const FuzzedTarget& target : results.fuzzed) {
    json["targets"].push_back({{"subject", target.subject},
                               {"property", target.property},
                               {"executions", target.executions},
                               {"seconds", target.seconds},
                               {"seconds_on_known", target.seconds_on_known},
                               {"edges", target.edges}});
  }
  for (const Finding& finding : results.findings) {
    json["findings"].push_back(ToJson(finding));
  }
  for (const auto& [names, cases] : results.cases_by_property_and_subject) {
    json["properties"][names.first][names.second] = cases;
  }
  for (const auto& [pass, counts] : results.passes) {
    json["passes"][pass] = {{"programs", counts.programs},
                            {"changed", counts.changed},
                            {"compared", counts.compared}};
  }
  for (int i = 0; i < kFeatureCount; ++i) {
    const FeatureInfo& info = InfoOf(static_cast<Feature>(i));
    json["features"][info.group][info.name] = results.cases_by_feature[i];
  }
  // A file's name needn't be UTF-8.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace hlofuzz
