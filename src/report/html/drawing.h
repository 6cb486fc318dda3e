// A finding's graph, in Graphviz's language.

#ifndef HLOFUZZ_REPORT_HTML_DRAWING_H_
#define HLOFUZZ_REPORT_HTML_DRAWING_H_

#include <string>

#include "runner/results.h"

namespace hlofuzz {

// Shows the module with its edits. What the edits and the failure name is
// marked, with the paths between. `defect` explains the finding, or is null. An
// error says why there is no graph.
absl::StatusOr<std::string> DrawFinding(const Finding& finding,
                                        const KnownDefect* defect);

// Runs `dot`, and gives an <svg> element. Unavailable means that it isn't
// installed.
absl::StatusOr<std::string> RenderDot(const std::string& dot);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_HTML_DRAWING_H_
