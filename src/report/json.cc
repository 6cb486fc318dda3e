#include "report/json.h"

#include "base/interrupt.h"
#include "base/text.h"
#include "properties/component.h"
#include "properties/programs/elements.h"
#include "report/json_fields.h"
#include "report/summary.h"
#include "report/verdicts.h"
#include "timing/json_text.h"

namespace hlofuzz {

namespace {

using Json = JsonFields::Json;
using Cells = std::vector<JsonFields::Cell>;

void MapFinding(JsonFields& fields, Finding& finding) {
  Reproducer& reproducer = finding.reproducer;
  Failure& failure = reproducer.failure;
  fields.Required("id", finding.id);
  fields.Converted(
      "status", finding.is_new,
      [](bool is_new) { return is_new ? "new" : "known"; },
      [](const Json& status) { return status != "known"; });
  fields.Required("subject", reproducer.subject);
  fields.Optional("release", reproducer.release);
  fields.Optional("device", reproducer.device);
  fields.Optional("isa", reproducer.isa);
  fields.Required("property", reproducer.property);
  fields.Required("rule", failure.rule);
  fields.Optional("statement", failure.statement);
  fields.Optional("expected", failure.expected);
  fields.Optional("actual", failure.actual);
  fields.Optional("stage", failure.stage);
  fields.Optional("site", failure.site);
  fields.Derived("instructions", reproducer.test_case.InstructionCount());
  fields.Required("reproducer", finding.path);
  fields.Optional("summary", finding.summary);
  fields.Optional("note", finding.note);
  if (fields.reads()) finding.cases = 1;
  fields.Optional("cases", finding.cases);
  fields.Optional("seconds", finding.seconds);
  fields.Optional("inputs", finding.inputs);
  fields.Optional("rewritten", failure.rewritten);
  if (!failure.timeline.empty() || fields.reads())
    fields.Optional("timeline", failure.timeline);
  fields.Optional("first_case", finding.first_case);
  fields.Optional("listed_example", finding.is_listed_example);
  fields.Optional("replay_flags", finding.replay_flags);
  fields.Optional("caused_by_overlay", finding.caused_by_overlay);
  if (!finding.on_release.empty() || fields.reads())
    fields.Optional("on_release", finding.on_release);
}

void MapArray(JsonFields& fields, PrintedArray& array) {
  fields.Required("shape", array.shape);
  fields.Required("elements", array.elements);
}

void MapInput(JsonFields& fields, InputResult& input) {
  using enum InputResult::Status;
  fields.Required("path", input.path);
  fields.Converted(
      "status", input.status,
      [](InputResult::Status status) { return NameOf(status); },
      [](const Json& name) {
        return name == NameOf(kChecked)   ? kChecked
               : name == NameOf(kSkipped) ? kSkipped
                                          : kRejected;
      });
  fields.Optional("instructions", input.instructions);
  fields.Optional("note", input.note);
  fields.Optional("judged", input.judged);
  std::vector<PrintedArray> values =
      std::move(input.values).value_or(std::vector<PrintedArray>());
  if (input.values || fields.reads()) fields.List("values", values, MapArray);
  if (input.values || !values.empty()) input.values = std::move(values);
}

void MapProgram(JsonFields& fields, ProgramVerdict& program) {
  using enum ProgramVerdict::Kind;
  fields.Required("path", program.path);
  fields.Required("subject", program.subject);
  fields.Required("release", program.release);
  fields.Converted(
      "verdict", program.kind,
      [](ProgramVerdict::Kind kind) {
        return kind == kRight   ? "right"
               : kind == kWrong ? "wrong"
                                : "not-judged";
      },
      [](const Json& name) {
        return name == "right" ? kRight : name == "wrong" ? kWrong : kNotJudged;
      });
  fields.Optional("arguments", program.arguments);
  fields.Optional("judged", program.judged);
  fields.Optional("instructions", program.instructions);
  fields.Optional("judged_instructions", program.judged_instructions);
  fields.Optional("reason", program.reason);
  fields.Optional("stand_ins", program.stand_ins);
  fields.Optional("finding", program.finding);
  fields.Optional("stage", program.stage);
  fields.Optional("source_line", program.source_line);
  fields.Optional("difference", program.difference);
  fields.Optional("of_dump", program.is_of_dump);
  fields.Optional("right_in", program.right_in);
  fields.Optional("wrong_in", program.wrong_in);
  fields.Optional("listed_as_absent_from", program.listed_as_absent_from);
  fields.Optional("workaround", program.workaround);
}

void MapTarget(JsonFields& fields, FuzzedTarget& target) {
  fields.Required("subject", target.subject);
  fields.Required("property", target.property);
  fields.Required("executions", target.executions);
  fields.Required("seconds", target.seconds);
  fields.Required("seconds_on_known", target.seconds_on_known);
  fields.Required("edges", target.edges);
}

void MapSkip(JsonFields& fields, std::pair<SkipCause, int64_t>& skip) {
  fields.Required("subject", skip.first.subject);
  fields.Required("property", skip.first.property);
  fields.Required("reason", skip.first.reason);
  fields.Required("partly", skip.first.is_partial);
  fields.Required("cases", skip.second);
}

// One that isn't of the form I/N is read as having no shards.
void MapShard(JsonFields& fields, Shard& shard) {
  fields.Converted("shard", shard, std::mem_fn(&Shard::text),
                   [](const std::string& text) {
                     return Shard::Parse(text).value_or(Shard{0, 0});
                   });
}

void MapRun(JsonFields& fields, MergedRun& run) {
  fields.Required("seed", run.seed);
  MapShard(fields, run.shard);
  fields.Optional("fuzzing", run.is_fuzzing);
  fields.Optional("selection", run.selection);
}

void MapCoverage(JsonFields& fields, FileCoverage& file) {
  fields.Required("file", file.name);
  fields.Required("lines", file.lines);
  fields.Required("lines_run", file.lines_run);
  fields.Required("branches", file.branches);
  fields.Required("branches_taken", file.branches_taken);
  fields.Required("logging_branches", file.logging_branches);
  fields.Required("unreachable_branches", file.unreachable_branches);
  fields.Required("missed_lines", file.missed_lines);
}

void MapCoverageList(JsonFields& fields, std::vector<FileCoverage>& files) {
  fields.List("coverage", files, MapCoverage);
}

// Each count goes into a list, which is written or read, and then back.
void MapCounts(JsonFields& fields, Results& results) {
  Cells cells;
  for (const auto& [names, cases] : results.cases_by_property_and_subject)
    cells.push_back({names.first, names.second, cases});
  fields.Table("properties", cells);
  for (const auto& [property, subject, cases] : cells)
    results.cases_by_property_and_subject[{property, subject}] = cases;

  std::vector<std::pair<SkipCause, int64_t>> skipped(results.skipped.begin(),
                                                     results.skipped.end());
  fields.List("skipped", skipped, MapSkip);
  results.skipped.insert(skipped.begin(), skipped.end());

  cells.clear();
  std::map<std::pair<std::string, std::string>, int64_t*> by_feature;
  for (Feature feature : AllFeatures()) {
    const FeatureInfo& info = InfoOf(feature);
    int64_t& cases = results.cases_by_feature[static_cast<int>(feature)];
    by_feature[{info.group, info.name}] = &cases;
    cells.push_back({info.group, info.name, cases});
  }
  fields.Table("features", cells);
  for (const auto& [group, name, cases] : cells) {
    if (int64_t* known = by_feature[{group, name}]) *known = cases;
  }

  std::vector<CounterTable> tables = AllCounterTables();
  tables.push_back({kElementTable, {kElementColumn}});
  for (const CounterTable& table : tables) {
    cells.clear();
    for (const auto& [row, counts] : RowsOf(table, results.counters)) {
      for (size_t i = 0; i < counts.size(); ++i)
        cells.push_back({row, table.columns[i], counts[i]});
    }
    fields.Table(table.name, cells);
    if (!fields.reads()) continue;
    for (const auto& [row, column, count] : cells)
      results.AddCounters({{{table.name, row, column}, count}});
  }
}

void MapResults(JsonFields& fields, Results& results) {
  fields.Derived("version", kJsonVersion);
  fields.Required("seed", results.seed);
  fields.Required("cases", results.cases);
  fields.Required("seconds", results.merged_seconds);
  fields.Optional("interrupted", results.was_interrupted);
  MapShard(fields, results.shard);
  fields.Optional("selection", results.selection);
  fields.Optional("instructions", results.instructions);
  fields.Optional("largest_module", results.largest_module);
  fields.Optional("errors", results.errors);
  using Subjects = nlohmann::ordered_map<std::string, std::string>;
  fields.Converted(
      "subjects", results.subjects,
      [](const auto& all) { return Subjects(all.begin(), all.end()); },
      [](const Json& json) {
        const auto all = json.get<std::map<std::string, std::string>>();
        return decltype(Results::subjects)(all.begin(), all.end());
      });
  fields.List("inputs", results.inputs, MapInput);
  fields.List("findings", results.findings, MapFinding);
  fields.List("programs", results.programs,
              [&](JsonFields& own, ProgramVerdict& program) {
                MapProgram(own, program);
                own.Derived("text", DescribeVerdict(program, results));
              });
  fields.Optional("stale_known", results.stale_known);
  fields.Optional("overlay", results.overlaid);
  std::vector<std::string> fixed;
  for (const KnownDefect& defect : results.fixed) fixed.push_back(defect.id);
  fields.Optional("fixed", fixed);
  for (size_t i = results.fixed.size(); i < fixed.size(); ++i)
    results.fixed.push_back({.id = fixed[i]});
  fields.Optional("warnings", results.warnings);
  MapCounts(fields, results);
  fields.List("targets", results.fuzzed, MapTarget);
  if (fields.reads() || !results.merged.empty())
    fields.List("merged", results.merged, MapRun);
}

absl::StatusOr<SavedResults> ResultsOf(const Json& json) {
  if (!json.contains("version") || !json.contains("findings"))
    return Invalid(
        json.contains("benchmarks")
            ? "holds benchmarks; add them to a history with 'bench history "
              "FILE --add', and give that to --history"
            : "is not what --json writes for run, check, replay or fuzz");
  if (json.at("version") != kJsonVersion)
    return Invalid("format version ", OneLine(json.at("version").dump(), 20),
                   " is not one that this release reads (", kJsonVersion, ")");
  SavedResults saved;
  Results& results = saved.results;
  JsonFields::Read(json, results, MapResults);
  JsonFields::Read(json, saved.coverage, MapCoverageList);
  const Shard shard = std::exchange(results.shard, {});
  if (results.merged.empty())
    results.merged.push_back({results.seed, shard, !results.fuzzed.empty(),
                              std::exchange(results.selection, {})});
  for (const MergedRun& run : results.merged) {
    if (run.shard.count == 0)
      return Invalid("its shard is not of the form I/N");
  }
  return saved;
}

// A file's name needn't be UTF-8.
std::string JsonText(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

const char* NameOf(InputResult::Status status) {
  static constexpr const char* kNames[] = {"checked", "skipped", "rejected"};
  return kNames[static_cast<int>(status)];
}

std::string WriteJson(const Results& results) {
  Results now = results;
  now.merged_seconds = results.seconds();
  now.was_interrupted |= Interrupted();
  return JsonText(JsonFields::Write(std::move(now), MapResults));
}

absl::StatusOr<SavedResults> ReadJson(absl::string_view text) {
  HLOFUZZ_ASSIGN_OR_RETURN(const timing::Json json, timing::ParseJson(text));
  try {
    return ResultsOf(Json(json));
  } catch (const Json::exception& error) {
    return timing::CauseOf(error);
  }
}

std::string WriteCoverageJson(absl::string_view results,
                              const std::vector<FileCoverage>& files) {
  Json json = Json::parse(results);
  json.update(JsonFields::Write(files, MapCoverageList));
  return JsonText(json);
}

}  // namespace hlofuzz
