#include "triage/reproducer.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "hlo/arguments.h"
#include "hlo/graph.h"
#include "hlo/text/format.h"
#include "properties/component.h"
#include "subject/compiler.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace {

constexpr char kVersionKey[] = "hlofuzz-reproducer";
constexpr char kEncodingKey[] = "encoding";

absl::Status ReadBody(const CommentHeader& parts, absl::string_view text,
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
  } else if (line.key == "stage") {
    out.failure.stage = value;
  } else if (line.key == "release") {
    out.release = value;
  } else if (line.key == "device" || line.key == "isa") {
    (line.key == "device" ? out.device : out.isa) = value;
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

void Reproducer::SetSubject(const Subject& found_on) {
  const Identity identity = found_on.identity();
  subject = FamilyOf(identity.name);
  release = identity.version;
  device = identity.device;
  isa = identity.isa;
}

bool Reproducer::IsOnDeviceOf(const Subject& other) const {
  return device.empty() || device == other.identity().device;
}

bool Reproducer::NeedsOtherProcessor(const Subject& other) const {
  return failure.stage == kCodegenStage && !isa.empty() &&
         isa != other.identity().isa;
}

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
  if (!reproducer.release.empty()) add("release", reproducer.release);
  if (!reproducer.device.empty()) add("device", reproducer.device);
  if (!reproducer.isa.empty()) add("isa", reproducer.isa);
  add("property", reproducer.property);
  add("rule", absl::StrCat(failure.rule, ": ", failure.statement));
  add("expected", failure.expected);
  add("actual", failure.actual);
  if (!failure.site.empty()) add("site", failure.site);
  if (!failure.stage.empty()) add("stage", failure.stage);
  if (reproducer.needs_sanitizers) add("needs", "sanitizers");
  if (reproducer.is_unreduced) add("reduced", "no");
  return text + WriteCase(reproducer.test_case);
}

absl::StatusOr<Reproducer> ReadReproducer(absl::string_view text,
                                          absl::string_view source) {
  const CommentHeader parts = ReadCommentHeader(text);
  const std::vector<HeaderLine>& header = parts.lines;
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
  if (const Property* property = FindFuzzedProperty(reproducer.property);
      property == nullptr || property->owner().runs_programs) {
    HLOFUZZ_RETURN_IF_ERROR(
        ReadArguments(header, source, reproducer.test_case));
  }
  return reproducer;
}

}  // namespace hlofuzz
