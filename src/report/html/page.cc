#include "report/html/page.h"

#include <filesystem>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/files.h"
#include "base/text.h"
#include "report/html/charts.h"
#include "report/html/drawing.h"
#include "report/html/exercised.h"
#include "report/html/style.h"
#include "report/html/timeline.h"
#include "report/markup.h"
#include "report/summary.h"
#include "report/verdicts.h"

namespace hlofuzz {
namespace {

// Only a case that wasn't reduced is larger.
constexpr size_t kMostShownBytes = 20'000;
constexpr size_t kMostEmbeddedBytes = 1 << 20;

std::string Definition(const char* term, absl::string_view text) {
  return text.empty()
             ? ""
             : absl::StrCat("<dt>", term, "</dt><dd>", AsMarkup(text), "</dd>");
}

std::string Preformatted(const char* heading, const char* kind,
                         absl::string_view text) {
  return absl::StrFormat("<div><h4>%s</h4><pre class=\"%s\">%s</pre></div>",
                         heading, kind, AsMarkup(text));
}

std::string GraphOf(const Finding& finding,
                    const std::vector<KnownDefect>& known,
                    absl::Status& drawing) {
  const auto defect = std::ranges::find(known, finding.id, &KnownDefect::id);
  absl::StatusOr<std::string> graph =
      DrawFinding(finding, defect == known.end() ? nullptr : &*defect);
  if (graph.ok()) {
    graph = RenderDot(*graph);
    drawing.Update(graph.status());
  }
  return absl::StrCat(
      "<div><h4>Graph</h4><figure class=\"drawing\">",
      graph.ok() ? *graph
                 : absl::StrCat("<p class=\"faint\">Not drawn: ",
                                AsMarkup(graph.status().message()), "</p>"),
      "</figure></div>");
}

std::string CaseAndReplay(const std::string& program, const Finding& finding,
                          const std::string& graph) {
  const Case& reduced = finding.reproducer.test_case;
  const bool has_case = !reduced.empty();
  std::string text =
      has_case ? WriteCase(reduced) : "Its reproducer is missing.";
  if (text.size() > kMostShownBytes) text = ExcerptOf(reduced);
  std::string out = absl::StrCat("<div class=\"pair\">", graph,
                                 Preformatted("Case", "case", text), "</div>");
  if (!finding.path.empty())
    out += Preformatted("Replay", "command", ReplayCommand(program, finding));
  const std::string file = has_case ? ReadFile(finding.path).value_or("") : "";
  if (!file.empty() && file.size() <= kMostEmbeddedBytes) {
    absl::StrAppendFormat(
        &out,
        R"(<p><a download="%s" href="data:application/octet-stream;base64,%s">Save the reproducer</a></p>)",
        AsMarkup(std::filesystem::path(finding.path).filename().string()),
        absl::Base64Escape(file));
  }
  return out;
}

std::string FindingCard(const std::string& program, const Finding& finding,
                        const std::string& graph) {
  const Reproducer& found = finding.reproducer;
  const char* status = finding.is_new ? "new" : "known";
  return absl::StrCat(
      absl::StrFormat(
          R"(<details id="finding-%s" class="%s"%s><summary><span class="tag">%s</span> <strong>%s</strong> )"
          R"(<span class="faint">%s on %s, %s, in %s</span></summary>)",
          AsMarkup(finding.id), status, finding.is_new ? " open" : "", status,
          AsMarkup(finding.id), AsMarkup(found.property),
          AsMarkup(found.subject), SizeOf(found.test_case),
          Counted(finding.cases, "case")),
      "<dl>", Definition("Defect", finding.summary),
      Definition("Rule", found.failure.statement),
      Definition("Inputs", OneLine(absl::StrJoin(finding.inputs, ", "), 2000)),
      Definition("Note", finding.note),
      Definition("Release", finding.on_release), "</dl><div class=\"pair\">",
      Preformatted("Expected", "expected", found.failure.expected),
      Preformatted("Actual", "actual", found.failure.actual), "</div>",
      TimelineChart(ReadTimeline(found.failure.timeline)),
      CaseAndReplay(program, finding, graph), "</details>\n");
}

std::string PageHeader(const Results& results) {
  if (results.merged.empty()) return "<h1>hlofuzz</h1>\n";
  const std::vector<std::string> problems = ProblemsOf(results);
  const char* verdict =
      problems.empty() && results.new_findings() == 0 ? "passed" : "failed";
  std::string out = absl::StrFormat(
      "<h1>hlofuzz <span class=\"%s\">%s</span>: %s</h1>\n<p>Ran %s.</p><dl>",
      verdict, verdict, CountOfFindings(results), ExtentOf(results));
  for (const auto& [name, description] : results.subjects)
    out += Definition("Tested", absl::StrCat(name, ": ", description));
  for (const ProgramVerdict& each : results.programs)
    out += Definition("Program", DescribeVerdict(each, results));
  for (const KnownDefect& defect : results.fixed)
    out += Definition("Fixed", defect.id);
  for (const std::string& warning : results.warnings)
    out += Definition("Warning", warning);
  for (const std::string& line : JudgedOf(results.counters))
    out += Definition("Values", line);
  for (const std::string& skip : SkipsOf(results))
    out += Definition("Skipped", skip);
  out += "</dl>\n";
  for (const std::string& problem : problems)
    absl::StrAppend(&out, "<p class=\"problem\">Problem: ", AsMarkup(problem),
                    "</p>\n");
  return out;
}

struct PageSection {
  const char* id;
  const char* title;
  std::string body;
  const char* if_empty;
};

}  // namespace

HtmlPage WriteHtmlPage(const std::string& program, const SavedResults& saved,
                       const std::vector<KnownDefect>& known,
                       const std::vector<timing::HistoryEntry>& history) {
  const Results& results = saved.results;
  HtmlPage page;
  std::string findings;
  for (const Finding* finding : NewOnesFirst(results))
    findings +=
        FindingCard(program, *finding, GraphOf(*finding, known, page.drawing));
  if (!findings.empty()) {
    findings.insert(0,
                    "<p class=\"faint\">In a graph, red marks what the edits "
                    "and the failure are about. Dashed edges are control "
                    "edges, and dotted ones calls.</p>\n");
  }
  const std::string charts = HistoryCharts(history);
  const PageSection sections[] = {
      {"findings", "Findings", findings, "None."},
      {"exercised", "What was exercised", ExercisedTables(results), "Nothing."},
      {"coverage", "Coverage", CoverageTable(saved.coverage),
       "Not measured: report on the results of <code>hlofuzz coverage</code>."},
      {"benchmarks", "Benchmark history",
       charts.empty() ? "" : "<div class=\"charts\">" + charts + "</div>",
       "None was given with <code>--history</code>."}};
  std::string links;
  std::string body;
  for (const PageSection& section : sections) {
    absl::StrAppendFormat(&links, "<a href=\"#%s\">%s</a> ", section.id,
                          section.title);
    absl::StrAppendFormat(
        &body, "<section id=\"%s\"><h2>%s</h2>\n%s</section>\n", section.id,
        section.title,
        section.body.empty()
            ? absl::StrCat("<p class=\"faint\">", section.if_empty, "</p>")
            : section.body);
  }
  page.html = absl::StrCat(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, "
      "initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
      "'none'; style-src 'unsafe-inline'\">\n<title>hlofuzz",
      results.merged.empty() ? "" : ": " + CountOfFindings(results),
      "</title>\n<style>", kPageStyle, "</style></head><body>\n",
      PageHeader(results), "<nav>", links, "</nav>\n", body,
      "</body></html>\n");
  return page;
}

}  // namespace hlofuzz
