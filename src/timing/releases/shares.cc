#include "timing/releases/shares.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "timing/tables.h"

namespace hlofuzz::timing {

Shares ByKindOfKernel(const Shares& kernels) {
  Shares kinds;
  for (const auto& [name, seconds] : kernels)
    kinds[absl::StrReplaceAll(name.substr(0, name.find('.')), {{"-", "_"}})] +=
        seconds;
  return kinds;
}

std::string DescribeGrowth(const char* kind, const Shares& before,
                           const Shares& after) {
  constexpr size_t kMostNamed = 3;
  constexpr double kLeastShare = 0.15;
  Shares by_name = after;
  for (const auto& [name, seconds] : before) by_name[name] -= seconds;
  std::vector<std::pair<double, std::string>> growths;
  double total = 0;
  for (const auto& [name, growth] : by_name) {
    growths.emplace_back(growth, name);
    total += growth;
  }
  if (total <= 0) return "";
  std::ranges::sort(growths, std::greater<>());

  std::string text;
  const auto add_line = [&](const std::string& name) {
    const auto time_in = [&](const Shares& shares) {
      return shares.contains(name) ? DescribeSeconds(shares.at(name)) : "none";
    };
    absl::StrAppend(&text, "  ", kind, " ", OneLine(name, 80), ": ",
                    time_in(before), " -> ", time_in(after), "\n");
  };
  for (size_t i = 0; i < std::min(kMostNamed, growths.size()); ++i) {
    if (i == 0 || growths[i].first >= kLeastShare * total)
      add_line(growths[i].second);
  }
  if (-growths.back().first >= kLeastShare * total)
    add_line(growths.back().second);
  return text;
}

}  // namespace hlofuzz::timing
