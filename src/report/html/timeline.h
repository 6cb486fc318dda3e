#ifndef HLOFUZZ_REPORT_HTML_TIMELINE_H_
#define HLOFUZZ_REPORT_HTML_TIMELINE_H_

#include <string>

#include "hlo/memory/timeline.h"

namespace hlofuzz {

// A figure of offsets against time. Empty if the timeline is.
std::string TimelineChart(const Timeline& timeline);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_HTML_TIMELINE_H_
