#ifndef HLOFUZZ_REPORT_HTML_PAGE_H_
#define HLOFUZZ_REPORT_HTML_PAGE_H_

#include <string>
#include <vector>

#include "report/saved_results.h"
#include "timing/history.h"

namespace hlofuzz {

struct HtmlPage {
  // One file, with no script and nothing to fetch.
  std::string html;
  // Why graphs are missing, where Graphviz is to blame.
  absl::Status drawing;
};

HtmlPage WriteHtmlPage(const std::string& program, const SavedResults& saved,
                       const std::vector<KnownDefect>& known,
                       const std::vector<timing::HistoryEntry>& history);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_HTML_PAGE_H_
