#include "runner/ledger.h"

#include <filesystem>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/files.h"

namespace hlofuzz {

Finding* Ledger::FindingNamed(const std::string& id) {
  const auto found = std::ranges::find(results_.findings, id, &Finding::id);
  return found == results_.findings.end() ? nullptr : &*found;
}

Finding* Ledger::FindingLike(const std::string& id, const Failure& failure) {
  if (failure.rewritten.empty() || DefectNamed(id) != nullptr)
    return FindingNamed(id);
  const auto opcodes_of =
      [](const Failure& each) -> std::set<absl::string_view> {
    return absl::StrSplit(each.rewritten, ' ');
  };
  for (Finding& finding : results_.findings) {
    if (absl::StartsWith(finding.id, id + "-of-") &&
        std::ranges::includes(opcodes_of(failure),
                              opcodes_of(finding.reproducer.failure))) {
      return &finding;
    }
  }
  return nullptr;
}

const KnownDefect* Ledger::DefectNamed(const std::string& id) const {
  const auto found = std::ranges::find(settings_.known, id, &KnownDefect::id);
  return found == settings_.known.end() ? nullptr : &*found;
}

std::string Ledger::PathOf(const std::string& id) const {
  return std::filesystem::path(settings_.out_folder) / (id + ".hlo");
}

Finding Ledger::Describe(Suspect suspect) const {
  const Diagnosis& diagnosis = suspect.diagnosis;
  return {.id = diagnosis.FindingId(),
          .is_new = diagnosis.defect == nullptr || settings_.treat_known_as_new,
          .summary = diagnosis.defect ? diagnosis.defect->summary : "",
          .reproducer = {suspect.target.subject->name(),
                         suspect.target.property->name, diagnosis.failure,
                         std::move(suspect.test_case)}};
}

Finding Ledger::Describe(const KnownDefect& defect) {
  return {.id = defect.id,
          .is_new = false,
          .summary = defect.summary,
          .reproducer = defect.reproducer,
          .path = defect.path,
          .is_listed_example = true};
}

void Ledger::Count(Finding& finding, int64_t count) {
  finding.cases += count;
  if (!source_.empty() &&
      (finding.inputs.empty() || finding.inputs.back() != source_)) {
    finding.inputs.push_back(source_);
  }
}

void Ledger::Record(Finding finding, int64_t count) {
  if (!finding.is_listed_example) {
    std::filesystem::path path = PathOf(finding.id);
    absl::Status saved =
        WriteFileAtomically(path, WriteReproducer(finding.reproducer));
    if (saved.ok()) finding.path = path;
    if (const std::string& log = finding.reproducer.failure.log;
        saved.ok() && !log.empty()) {
      saved = WriteFileAtomically(path.replace_extension(".log"), log);
    }
    if (!saved.ok()) results_.errors.emplace_back(saved.message());
  }
  finding.seconds = results_.seconds();
  Finding* slot = FindingNamed(finding.id);
  if (slot == nullptr) slot = &results_.findings.emplace_back();
  finding.cases = slot->cases;
  finding.inputs = slot->inputs;
  finding.source = source_;
  *slot = std::move(finding);
  Count(*slot, count);
  observer_.OnFinding(*slot);
}

}  // namespace hlofuzz
