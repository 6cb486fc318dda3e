#ifndef HLOFUZZ_REPORT_HTML_CHARTS_H_
#define HLOFUZZ_REPORT_HTML_CHARTS_H_

#include <string>
#include <vector>

#include "timing/history.h"

namespace hlofuzz {

// A <figure> for each benchmark on each machine, with those that stepped first.
std::string HistoryCharts(const std::vector<timing::HistoryEntry>& history);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_HTML_CHARTS_H_
