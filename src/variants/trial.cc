#include "variants/trial.h"

#include <nlohmann/json.hpp>

#include "absl/time/clock.h"
#include "base/files.h"
#include "base/folders.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "properties/component.h"

namespace hlofuzz {
namespace {

absl::Status Credit(const std::string& path,
                    absl::Span<const KnownDefect> known, Trial& trial) {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  HLOFUZZ_ASSIGN_OR_RETURN(const Reproducer found, ReadReproducer(text, path));
  trial.property = found.property;
  trial.rule = found.failure.rule;
  if (found.subject != trial.fault.faulty.subject()) {
    trial.note = "the run found something on " + found.subject + " instead";
    return absl::OkStatus();
  }
  // No fault is seeded there, and XLA has some of its own.
  if (const Property* property = FindProperty(found.property);
      property != nullptr && property->owner().is_costly() &&
      !IsAimedAt(property->owner(), trial.fault.faulty)) {
    trial.note = "the run found something under " + found.property + " instead";
    return absl::OkStatus();
  }
  trial.verdict = Trial::Verdict::kCaught;
  for (const KnownDefect& defect : known) {
    if (defect.HasSymptom(found.subject, found.property, found.failure))
      trial.looks_like = defect.id;
  }
  return absl::OkStatus();
}

}  // namespace

const char* NameOf(Trial::Verdict verdict) {
  static constexpr const char* kNames[] = {"caught", "survived", "equivalent",
                                           "unbuildable"};
  return kNames[static_cast<int>(verdict)];
}

absl::StatusOr<Trial> RunTrial(Fault fault, std::vector<std::string> command,
                               absl::Span<const KnownDefect> known) {
  HLOFUZZ_ASSIGN_OR_RETURN(const ScratchFolder scratch,
                           ScratchFolder::Create());
  const std::string log = scratch.path() / "log";
  const std::string json = scratch.path() / "json";
  command.insert(command.end(), {"--out", scratch.path(), "--json", json});
  const absl::Time start = absl::Now();
  Subprocess run;
  HLOFUZZ_RETURN_IF_ERROR(run.Start(command, log));
  HLOFUZZ_RETURN_IF_ERROR(run.Wait().status());
  Trial trial = {.fault = std::move(fault),
                 .seconds = absl::ToDoubleSeconds(absl::Now() - start)};
  if (run.exit_status() > 1) {
    trial.note = absl::StrCat("the run exited with ", run.exit_status(), ": ",
                              EndOf(ReadFile(log).value_or("")));
    return trial;
  }
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(json));
  const auto results = nlohmann::json::parse(text);
  trial.cases = results["cases"];
  for (const auto& finding : results["findings"]) {
    if (finding["status"] != "new") continue;
    HLOFUZZ_RETURN_IF_ERROR(Credit(finding["reproducer"], known, trial));
    break;
  }
  return trial;
}

}  // namespace hlofuzz
