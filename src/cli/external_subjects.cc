#include "cli/external_subjects.h"

#include <set>

#include "cli/known_list.h"
#include "subject/jaxlib.h"
#include "subject/origin.h"

namespace hlofuzz {

namespace {

bool is_jaxlib_default = false;

bool IsSwitchedOff() {
  const char* setting = std::getenv("HLOFUZZ_JAXLIB");
  return setting != nullptr && absl::string_view(setting) == "off";
}

void Deselect(Command& command, const Subject& subject) {
  std::erase(command.subjects, &subject);
  std::erase_if(command.results.subjects, [&](const auto& listed) {
    return listed.first == subject.name();
  });
}

}  // namespace

bool TestJaxlibByDefault() { return is_jaxlib_default = true; }

bool AsksForSubjects(const Flags& flags) {
  return !flags.subjects.empty() || !flags.python.empty() ||
         !flags.device.empty();
}

absl::Status AddExternalSubjects(Command& command) {
  const Flags& flags = command.flags;
  if (!flags.takes_external_subjects) return absl::OkStatus();
  std::vector<std::string> names = flags.subjects;
  if (names.empty() &&
      (AsksForSubjects(flags) || (is_jaxlib_default && !IsSwitchedOff())))
    names.emplace_back(kJaxlib);
  if (!flags.python.empty() && std::ranges::count(names, kJaxlib) == 0)
    return Invalid("--python is for --subject jaxlib, with no release");
  for (const std::string& name : names) {
    if (FamilyOf(name) != kJaxlib ||
        FindSubject(command.settings.subjects, name) != nullptr)
      continue;
    JaxlibOptions options = {name, flags.python};
    if (!flags.device.empty()) options.device = flags.device;
    HLOFUZZ_ASSIGN_OR_RETURN(const auto subject, NewJaxlibSubject(options));
    command.external_subjects.push_back(subject);
    command.settings.subjects.push_back(subject.get());
  }
  if (!flags.device.empty() && command.external_subjects.empty())
    return Invalid("--device is for --subject jaxlib");
  if (!flags.python.empty())
    command.terminal.AddReplayFlag("--python", flags.python);
  if (!flags.device.empty())
    command.terminal.AddReplayFlag("--device", flags.device);
  return absl::OkStatus();
}

absl::Status SetUpSubject(Command& command, const Subject& subject) {
  const auto* external = subject.Get<External>();
  if (external == nullptr) return absl::OkStatus();
  const auto [entry, is_first] = command.set_up.try_emplace(&subject);
  absl::Status& status = entry->second;
  if (!is_first) return status;
  status = external->SetUp();
  if (status.ok()) {
    SettleKnownOf(command, subject);
  } else if (absl::IsInvalidArgument(status) &&
             !AsksForSubjects(command.flags)) {
    status = absl::NotFoundError(
        absl::StrCat(subject.name(), " was not tested: ", status.message()));
    command.results.warnings.emplace_back(status.message());
  }
  return status;
}

absl::Status SetUpSubjects(Command& command) {
  for (const auto& owned : command.external_subjects) {
    const Subject* subject = owned.get();
    if (std::ranges::count(command.subjects, subject) == 0) continue;
    if (!TargetsOf({subject}, command.properties).empty()) {
      absl::Status status = SetUpSubject(command, *subject);
      if (status.ok()) continue;
      if (!absl::IsNotFound(status)) return status;
    } else if (AsksForSubjects(command.flags)) {
      continue;
    }
    Deselect(command, *subject);
  }
  return absl::OkStatus();
}

absl::StatusOr<const FrontEnd*> FrontEndOf(Command& command) {
  if (command.external_subjects.empty()) {
    if (IsSwitchedOff())
      return Invalid(
          "it is StableHLO, which jaxlib converts, and HLOFUZZ_JAXLIB is off");
    HLOFUZZ_ASSIGN_OR_RETURN(const auto pinned, NewJaxlibSubject({}));
    command.external_subjects.push_back(pinned);
    command.settings.subjects.push_back(pinned.get());
  }
  const Subject& subject = *command.external_subjects[0];
  if (const absl::Status status = SetUpSubject(command, subject); !status.ok())
    return absl::IsNotFound(status)
               ? Invalid("it is StableHLO, which needs jaxlib; ",
                         status.message())
               : status;
  return &subject.Need<FrontEnd>();
}

std::vector<std::shared_ptr<const Subject>> OtherReleasesOf(
    const Command& command, const Subject& subject) {
  std::vector<std::shared_ptr<const Subject>> others;
  std::set<std::string> releases = {subject.version()};
  for (const auto& other : command.external_subjects) {
    if (releases.insert(other->version()).second) others.push_back(other);
  }
  for (const char* release : kTestedJaxlibs) {
    // Those have no back end for any other device.
    if (subject.identity().device != "cpu" || !IsJaxlibInstalled(release) ||
        !releases.insert(release).second)
      continue;
    if (auto other = NewJaxlibSubject({absl::StrCat(kJaxlib, "@", release)});
        other.ok())
      others.push_back(*std::move(other));
  }
  return others;
}

void DeselectExternalSubjects(Command& command) {
  for (const auto& subject : command.external_subjects)
    Deselect(command, *subject);
}

}  // namespace hlofuzz
