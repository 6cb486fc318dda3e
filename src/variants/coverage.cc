#include "variants/coverage.h"

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "variants/cpp_text.h"

namespace hlofuzz {
namespace {

using Json = nlohmann::json;
// The first and last line and column.
using Span = std::array<int, 4>;
// Whether a condition was ever true, and ever false.
using Sides = std::array<bool, 2>;

Span SpanOf(const Json& region) {
  return {region.at(0), region.at(1), region.at(2), region.at(3)};
}

// A template has its conditions once for each of its instances.
void Merge(const Json& branches, std::map<Span, Sides>& conditions) {
  for (const Json& branch : branches) {
    Sides& sides = conditions[SpanOf(branch)];
    sides = {sides[0] || branch.at(4) > 0, sides[1] || branch.at(5) > 0};
  }
}

// How many of its two branches were taken, for each condition.
std::map<Span, int> BranchesTaken(const Json& file) {
  std::map<Span, Sides> conditions;
  Merge(file.at("branches"), conditions);
  std::map<Span, std::map<Span, Sides>> macros;
  for (const Json& use : file.at("expansions")) {
    Merge(use.at("branches"), macros[SpanOf(use.at("source_region"))]);
  }
  std::map<Span, int> taken;
  for (const auto& [span, sides] : conditions)
    taken[span] = sides[0] + sides[1];
  for (const auto& [span, inner] : macros) {
    for (const auto& [place, sides] : inner) {
      int& most = taken[span];
      most = std::max(most, sides[0] + sides[1]);
    }
  }
  return taken;
}

FileCoverage Summarize(const Json& file, const SourceFile& source,
                       const Exemptions& unreachable) {
  const Json& lines = file.at("summary").at("lines");
  FileCoverage coverage = {source.name, lines.at("count"), lines.at("covered")};
  const std::vector<std::string> code =
      absl::StrSplit(WorkingCode(source.text), '\n');
  const std::string file_name = std::filesystem::path(source.name).filename();
  for (const auto& [span, taken] : BranchesTaken(file)) {
    const int line = span[0];
    if (absl::StripAsciiWhitespace(code.at(line - 1)).empty()) {
      coverage.logging_branches += 2;
      continue;
    }
    const int left_out =
        unreachable.contains(absl::StrCat(file_name, ":", line)) ? 2 - taken
                                                                 : 0;
    coverage.unreachable_branches += left_out;
    coverage.branches += 2 - left_out;
    coverage.branches_taken += taken;
    if (taken + left_out < 2) coverage.missed_lines.insert(line);
  }
  return coverage;
}

}  // namespace

absl::StatusOr<std::vector<FileCoverage>> ReadCoverage(
    absl::string_view report, const Sources& sources,
    const Exemptions& unreachable) {
  std::vector<FileCoverage> coverage;
  try {
    // Warnings may come first.
    const Json json = Json::parse(report.substr(report.find("{\"data\"")));
    for (const SourceFile& source : sources) {
      for (const Json& file : json.at("data").at(0).at("files")) {
        if (!absl::EndsWith(file.at("filename").get<std::string>(),
                            source.name))
          continue;
        coverage.push_back(Summarize(file, source, unreachable));
      }
    }
  } catch (const std::exception& error) {
    return absl::InternalError(
        absl::StrCat("cannot read llvm-cov's report: ", error.what()));
  }
  if (coverage.size() == sources.size()) return coverage;
  return absl::InternalError("llvm-cov's report lacks a file");
}

}  // namespace hlofuzz
