#include "runner/campaign/recorder.h"

#include <filesystem>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/files.h"

namespace hlofuzz {

namespace {

// A reproducer alone is replayed on the default release.
std::vector<std::string> FlagsToChoose(const std::string& subject) {
  if (subject == FamilyOf(subject)) return {};
  return {"--subject", subject};
}

}  // namespace

Finding* Recorder::FindingNamed(const std::string& id) {
  const auto found = std::ranges::find(results_.findings, id, &Finding::id);
  return found == results_.findings.end() ? nullptr : &*found;
}

Finding* Recorder::FindingLike(const std::string& id, const Failure& failure) {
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

const KnownDefect* Recorder::DefectNamed(const std::string& id) const {
  const auto found = std::ranges::find(settings_.known, id, &KnownDefect::id);
  return found == settings_.known.end() ? nullptr : &*found;
}

std::string Recorder::PathOf(const std::string& id) const {
  const auto is_input = [&](const std::string& path) {
    return IsRegularFile(path) &&
           std::ranges::any_of(settings_.inputs,
                               std::bind_front(IsSameFile, path));
  };
  std::string stem = std::filesystem::path(settings_.out_folder) / id;
  const size_t length = stem.size();
  for (int number = 2; is_input(stem + ".hlo") || is_input(stem + ".log");
       ++number)
    stem = absl::StrCat(stem.substr(0, length), "-", number);
  return stem + ".hlo";
}

Finding Recorder::Describe(FailingCase failing) const {
  const Diagnosis& diagnosis = failing.diagnosis;
  Finding finding = {
      .id = diagnosis.FindingId(),
      .is_new = diagnosis.defect == nullptr || settings_.treat_known_as_new,
      .summary = diagnosis.defect ? diagnosis.defect->summary : "",
      .reproducer = {.property = failing.target.property->name,
                     .failure = diagnosis.failure,
                     .test_case = std::move(failing.test_case)},
      .replay_flags = FlagsToChoose(failing.target.subject->name())};
  finding.reproducer.SetSubject(*failing.target.subject);
  return finding;
}

Finding Recorder::Describe(const KnownDefect& defect) {
  Finding finding = {.id = defect.id,
                     .is_new = false,
                     .summary = defect.summary,
                     .reproducer = defect.reproducer,
                     .path = defect.path,
                     .is_listed_example = true,
                     .replay_flags = FlagsToChoose(defect.reproducer.subject)};
  finding.reproducer.subject = FamilyOf(defect.reproducer.subject);
  return finding;
}

void Recorder::Count(Finding& finding, int64_t count) {
  finding.cases += count;
  if (!source_.empty() &&
      (finding.inputs.empty() || finding.inputs.back() != source_)) {
    finding.inputs.push_back(source_);
  }
}

void Recorder::Record(Finding finding, int64_t count) {
  if (!finding.is_listed_example && !finding.reproducer.test_case.empty()) {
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
