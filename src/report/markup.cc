#include "report/markup.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "timing/json_text.h"

namespace hlofuzz {
namespace {

std::string Printable(absl::string_view text) {
  static constexpr char kReplacement[] = "\xEF\xBF\xBD";
  // The JSON library replaces what isn't UTF-8.
  const auto valid = timing::Json::parse(timing::PrintJson(std::string(text)))
                         .get<std::string>();
  std::string out;
  for (char c : valid) {
    if (absl::ascii_iscntrl(c) && c != '\n' && c != '\t') {
      out += kReplacement;
    } else {
      out += c;
    }
  }
  // XML forbids these two as well.
  return absl::StrReplaceAll(
      out, {{"\xEF\xBF\xBE", kReplacement}, {"\xEF\xBF\xBF", kReplacement}});
}

// More backticks than the text has in a row.
std::string FenceFor(absl::string_view text, size_t least) {
  size_t run = 0;
  for (char c : text) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  return std::string(least, '`');
}

}  // namespace

std::string AsMarkup(absl::string_view text) {
  return absl::StrReplaceAll(Printable(text), {{"&", "&amp;"},
                                               {"<", "&lt;"},
                                               {">", "&gt;"},
                                               {"\"", "&quot;"},
                                               {"'", "&#39;"}});
}

std::string AsDotLabel(absl::string_view text) {
  // Graphviz reads entities in plain labels too.
  return absl::StrCat(
      "\"",
      absl::StrReplaceAll(
          Printable(text),
          {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}, {"\n", "\\n"}}),
      "\"");
}

std::string AsCodeSpan(absl::string_view text) {
  const std::string line = Printable(OneLine(text, 1000));
  const std::string fence = FenceFor(line, 1);
  const char* padding = fence.size() > 1 || line.empty() ? " " : "";
  return absl::StrCat(fence, padding, line, padding, fence);
}

std::string AsCodeBlock(absl::string_view text) {
  const std::string fence = FenceFor(text, 3);
  return absl::StrCat(fence, "\n", Printable(absl::StripSuffix(text, "\n")),
                      "\n", fence, "\n");
}

}  // namespace hlofuzz
