#include "triage/reproducer.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/text_format.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace {

constexpr char kVersionKey[] = "hlofuzz-reproducer";
constexpr char kEncodingKey[] = "encoding";
constexpr char kAnyArgument[] = "any";

struct HeaderLine {
  int number;
  absl::string_view key;
  absl::string_view value;
};

struct Parts {
  std::vector<HeaderLine> header;
  absl::string_view body;
  int body_line = 0;
};

Parts Split(absl::string_view text) {
  Parts parts;
  const char line_end = absl::StrContains(text, '\n') ? '\n' : '\r';
  for (const absl::string_view whole_line :
       absl::StrSplit(WithoutByteOrderMark(text), line_end)) {
    ++parts.body_line;
    absl::string_view line = absl::StripAsciiWhitespace(whole_line);
    if (line.empty()) continue;
    if (!absl::ConsumePrefix(&line, "//")) {
      parts.body = text.substr(whole_line.data() - text.data());
      break;
    }
    const size_t colon = line.find(':');
    if (colon == absl::string_view::npos) continue;
    parts.header.push_back(
        {parts.body_line, absl::StripAsciiWhitespace(line.substr(0, colon)),
         absl::StripAsciiWhitespace(line.substr(colon + 1))});
  }
  return parts;
}

absl::Status ReadBody(const Parts& parts, absl::string_view text,
                      absl::string_view source, Reproducer& out) {
  const Property* property = FindFuzzedProperty(out.property);
  if (property == nullptr || property->takes_modules()) {
    HLOFUZZ_ASSIGN_OR_RETURN(out.test_case.module, ReadText(text, source));
    return absl::OkStatus();
  }
  const PrintedDocument printed = {
      std::string(FindAttribute(out.other_lines, kEncodingKey)),
      std::string(parts.body)};
  while (EraseAttribute(out.other_lines, kEncodingKey)) {
  }
  if (!out.test_case.steps.empty()) {
    return Invalid(source, ": ", property->name, " takes no edits");
  }
  absl::StatusOr<Document> document =
      ReadDocument(printed, property->schema ? property->schema() : nullptr,
                   parts.body_line);
  if (!document.ok()) return Invalid(source, ":", document.status().message());
  out.test_case.document = *std::move(document);
  return absl::OkStatus();
}

// A line for each array of the entry's parameters, in order.
std::string WriteArguments(const Case& test_case) {
  std::string text;
  if (test_case.arguments.empty()) return text;
  for (InstructionId id :
       ParametersOf(test_case.module, test_case.module.entry)) {
    const std::vector<Array>* arrays = test_case.ArgumentOf(id);
    if (arrays == nullptr) {
      const auto shapes = ArraysOf(test_case.module[id].shape);
      if (!shapes || !shapes->empty())
        absl::StrAppend(&text, "// arg: ", kAnyArgument, "\n");
      continue;
    }
    for (const Array& array : *arrays)
      absl::StrAppend(&text, "// arg: ", WriteArray(array), "\n");
  }
  return text;
}

absl::Status ReadArguments(std::vector<HeaderLine> lines,
                           absl::string_view source, Case& test_case) {
  std::erase_if(lines,
                [](const HeaderLine& line) { return line.key != "arg"; });
  if (lines.empty() || !test_case.Has(Verb::kPass)) return absl::OkStatus();
  auto line = lines.begin();
  for (InstructionId id :
       ParametersOf(test_case.module, test_case.module.entry)) {
    const Instruction& parameter = test_case.module[id];
    const auto shapes = ArraysOf(parameter.shape);
    if (shapes && shapes->empty()) continue;
    if (line != lines.end() && line->value == kAnyArgument) {
      ++line;
      continue;
    }
    for (const ArrayShape& shape : shapes.value_or(std::vector<ArrayShape>())) {
      if (line == lines.end())
        return Invalid(source, ": no 'arg' line is left for ", parameter.name);
      const std::string place = absl::StrCat(source, ":", line->number);
      absl::StatusOr<Array> array = ReadArray(line++->value);
      HLOFUZZ_RETURN_IF_ERROR(At(place, array.status()));
      if (array->shape != shape)
        return Invalid(place, ": ", parameter.name, " needs ", shape.text());
      test_case.arguments[parameter.name].push_back(*std::move(array));
    }
  }
  return line == lines.end() ? absl::OkStatus()
                             : Invalid(source, ":", line->number,
                                       ": no parameter is left for it");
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
                   " is not one that this release reads (up to ",
                   kReproducerVersion, ")");
  }
  if (line.key == "edit") {
    HLOFUZZ_ASSIGN_OR_RETURN(Step step, ReadStep(value));
    out.test_case.steps.push_back(std::move(step));
  } else if (line.key == "subject" || line.key == "property") {
    if (OneLine(value) != value) {
      return Invalid("that is no name of a ", line.key);
    }
    (line.key == "subject" ? out.subject : out.property) = value;
  } else if (line.key == "rule") {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(value, absl::MaxSplits(": ", 1));
    std::tie(out.failure.rule, out.failure.statement) = parts;
  } else if (line.key == "expected") {
    out.failure.expected = value;
  } else if (line.key == "site") {
    out.failure.site = value;
  } else if (line.key == "needs" && value == "sanitizers") {
    out.needs_sanitizers = true;
  } else if (line.key == "reduced" && value == "no") {
    out.is_unreduced = true;
  } else if (line.key == "actual") {
    out.failure.actual = value;
  } else if (line.key != "arg") {
    out.other_lines.push_back({std::string(line.key), value});
  }
  return absl::OkStatus();
}

}  // namespace

std::string WriteCase(const Case& test_case) {
  if (test_case.document) {
    const auto [encoding, lines] = PrintDocument(*test_case.document);
    return absl::StrCat("// ", kEncodingKey, ": ", encoding, "\n", lines);
  }
  std::string text;
  for (const Step& step : test_case.steps) {
    absl::StrAppend(&text, "// edit: ", WriteStep(step), "\n");
  }
  return text + WriteArguments(test_case) + WriteText(test_case.module);
}

std::string WriteReproducer(const Reproducer& reproducer) {
  std::string text;
  const auto add = [&](absl::string_view key, absl::string_view value) {
    absl::StrAppend(&text, "// ", key, ": ", OneLine(value, 1000), "\n");
  };
  const Failure& failure = reproducer.failure;
  add(kVersionKey, reproducer.test_case.document ? "2" : "1");
  for (const auto& [key, value] : reproducer.other_lines) add(key, value);
  add("subject", reproducer.subject);
  add("property", reproducer.property);
  add("rule", absl::StrCat(failure.rule, ": ", failure.statement));
  add("expected", failure.expected);
  add("actual", failure.actual);
  if (!failure.site.empty()) add("site", failure.site);
  if (reproducer.needs_sanitizers) add("needs", "sanitizers");
  if (reproducer.is_unreduced) add("reduced", "no");
  return text + WriteCase(reproducer.test_case);
}

absl::StatusOr<Reproducer> ReadReproducer(absl::string_view text,
                                          absl::string_view source) {
  const Parts parts = Split(text);
  const std::vector<HeaderLine>& header = parts.header;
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
  HLOFUZZ_RETURN_IF_ERROR(ReadBody(parts, text, source, reproducer));
  HLOFUZZ_RETURN_IF_ERROR(ReadArguments(header, source, reproducer.test_case));
  return reproducer;
}

}  // namespace hlofuzz
