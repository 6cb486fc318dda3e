#include "triage/reproducer.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "hlo/text_format.h"

namespace hlofuzz {
namespace {

constexpr char kVersionKey[] = "hlofuzz-reproducer";

struct HeaderLine {
  int number;
  absl::string_view key;
  absl::string_view value;
};

std::vector<HeaderLine> SplitHeader(absl::string_view text) {
  std::vector<HeaderLine> lines;
  int number = 0;
  const char line_end = absl::StrContains(text, '\n') ? '\n' : '\r';
  for (absl::string_view line :
       absl::StrSplit(WithoutByteOrderMark(text), line_end)) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty()) continue;
    if (!absl::ConsumePrefix(&line, "//")) break;
    const size_t colon = line.find(':');
    if (colon == absl::string_view::npos) continue;
    lines.push_back({number, absl::StripAsciiWhitespace(line.substr(0, colon)),
                     absl::StripAsciiWhitespace(line.substr(colon + 1))});
  }
  return lines;
}

absl::Status ReadLine(const HeaderLine& line, Reproducer& out) {
  const std::string value(line.value);
  if (line.key == kVersionKey) {
    int version = 0;
    if (absl::SimpleAtoi(value, &version) && version >= 1 &&
        version <= kReproducerVersion) {
      return absl::OkStatus();
    }
    return Invalid("format version ", OneLine(value, 20),
                   " is not one that this "
                   "release reads (up to ",
                   kReproducerVersion, ")");
  }
  if (line.key == "edit") {
    HLOFUZZ_ASSIGN_OR_RETURN(Step step, ReadStep(value));
    out.test_case.steps.push_back(std::move(step));
  } else if (line.key == "subject") {
    out.subject = value;
  } else if (line.key == "property") {
    out.property = value;
  } else if (line.key == "rule") {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(value, absl::MaxSplits(": ", 1));
    std::tie(out.failure.rule, out.failure.statement) = parts;
  } else if (line.key == "expected") {
    out.failure.expected = value;
  } else if (line.key == "actual") {
    out.failure.actual = value;
  } else {
    out.other_lines.push_back({std::string(line.key), value});
  }
  return absl::OkStatus();
}

}  // namespace

std::string WriteCase(const Case& test_case) {
  std::string text;
  for (const Step& step : test_case.steps) {
    absl::StrAppend(&text, "// edit: ", WriteStep(step), "\n");
  }
  return text + WriteText(test_case.module);
}

std::string WriteReproducer(const Reproducer& reproducer) {
  std::string text;
  const auto add = [&](absl::string_view key, absl::string_view value) {
    absl::StrAppend(&text, "// ", key, ": ", OneLine(value, 1000), "\n");
  };
  const Failure& failure = reproducer.failure;
  add(kVersionKey, absl::StrCat(kReproducerVersion));
  for (const auto& [key, value] : reproducer.other_lines) add(key, value);
  add("subject", reproducer.subject);
  add("property", reproducer.property);
  add("rule", absl::StrCat(failure.rule, ": ", failure.statement));
  add("expected", failure.expected);
  add("actual", failure.actual);
  return text + WriteCase(reproducer.test_case);
}

absl::StatusOr<Reproducer> ReadReproducer(absl::string_view text,
                                          absl::string_view source) {
  const std::vector<HeaderLine> header = SplitHeader(text);
  if (std::ranges::count(header, kVersionKey, &HeaderLine::key) == 0) {
    return absl::NotFoundError(absl::StrCat(
        source, ": has no '// ", kVersionKey,
        ":' line, so it is no reproducer; 'check' takes plain modules"));
  }
  Reproducer reproducer;
  for (const HeaderLine& line : header) {
    if (absl::Status status = ReadLine(line, reproducer); !status.ok()) {
      return At(absl::StrCat(source, ":", line.number), status);
    }
  }
  if (reproducer.subject.empty() || reproducer.property.empty()) {
    return Invalid(source, ": the header must name a subject and a property");
  }
  HLOFUZZ_ASSIGN_OR_RETURN(reproducer.test_case.module, ReadText(text, source));
  return reproducer;
}

}  // namespace hlofuzz
