#include "properties/passes/options.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "properties/passes/command.h"
#include "properties/passes/pipeline.h"
#include "subject/builtin.h"
#include "subject/origin.h"

namespace hlofuzz {

namespace {

constexpr char kPassesFlag[] = "--passes";
constexpr char kAllPasses[] = "all";
constexpr char kCommandFlag[] = "--pass-command";

// Within a worker's own limit on the clock.
constexpr int kTimeoutsOfCommand = kWallClockFactor - 1;

absl::Status CheckIsPass(const std::string& name, bool has_command) {
  if (name == kCommandPass)
    return has_command ? absl::OkStatus()
                       : Invalid("the pass '", name, "' needs ", kCommandFlag);
  std::vector<std::string> names;
  for (const PassInfo& pass : KnownPasses()) names.push_back(pass.name);
  if (name == kAllPasses || FindPass(name) != nullptr) return absl::OkStatus();
  return Invalid("no pass is named '", OneLine(name, 80), "'; did you mean '",
                 Nearest(name, names), "'? 'list' shows them");
}

template <typename T>
T& Keep(Selection& selection, T value) {
  auto kept = std::make_shared<T>(std::move(value));
  selection.storage.push_back(kept);
  return *kept;
}

bool HasPasses(const Selection& selection) {
  return std::ranges::any_of(selection.subjects, [](const Subject* subject) {
    return Offers<Passes>(*subject);
  });
}

// A subject with passes verifies what the command prints. So hlofuzz's own
// readers take it alone only if there is none, or if the user says so.
void OfferCommand(TextPass run, Selection& selection) {
  const CommandPass& command = Keep(selection, CommandPass{std::move(run)});
  const bool has_passes = HasPasses(selection);
  for (const Subject*& subject : selection.subjects) {
    const bool is_wanted =
        !has_passes || selection.replays ||
        std::ranges::count(selection.named_subjects, subject->name()) > 0;
    if (!Offers<Passes>(*subject) &&
        !(Offers<OwnReaders>(*subject) && is_wanted))
      continue;
    Subject& extended = Keep(selection, Subject(subject->identity(), subject));
    extended.Offer<CommandPass>(command);
    subject = &extended;
  }
}

bool SelectsCommand(const Selection& selection) {
  return std::ranges::any_of(selection.properties, [](const Property* each) {
    return each == FindPassProperty(kCommandPass) ||
           each == FindProperty(kPipelineProperty);
  });
}

// Each alone, and all in their order. With kAllPasses, pipelines are drawn.
void SelectPasses(std::vector<std::string> passes, Selection& selection) {
  const bool takes_all = std::erase(passes, kAllPasses) > 0;
  for (const PassInfo& pass : KnownPasses()) {
    if (takes_all) passes.push_back(pass.name);
  }
  const Property& any_pipeline = *FindProperty(kPipelineProperty);
  const Component& component = any_pipeline.owner();
  selection.asked_for.push_back(&component);
  std::erase_if(selection.properties, [&](const Property* property) {
    return !selection.has_globs || &property->owner() == &component;
  });
  for (const Property& property : component.properties) {
    if (property.passes.size() == 1 &&
        std::ranges::count(passes, property.passes[0]) > 0)
      selection.properties.push_back(&property);
  }
  if (takes_all) selection.properties.push_back(&any_pipeline);
  if (takes_all || passes.size() == 1) return;
  Property& pipeline = Keep(selection, any_pipeline);
  pipeline.passes = Keep(selection, std::move(passes));
  selection.properties.push_back(&pipeline);
}

}  // namespace

std::vector<ComponentOption> PassOptions() {
  return {{.flag = kPassesFlag,
           .value_name = "NAMES",
           .help = "Test these, such as algsimp,cse: each alone, and together "
                   "in this order. Or: all",
           .is_list = true},
          {.flag = kCommandFlag,
           .value_name = "CMD",
           .help = "Test a program that reads HLO text and prints HLO text",
           .is_needed_to_replay = true}};
}

absl::Status ApplyPassOptions(Selection& selection) {
  const auto given = [&](const char* flag) {
    const auto found = selection.options.find(flag);
    return found == selection.options.end() ? std::vector<std::string>()
                                            : found->second;
  };
  std::vector<std::string> passes = given(kPassesFlag);
  TextPass command = PassCommand();
  for (const std::string& text : given(kCommandFlag)) {
    HLOFUZZ_ASSIGN_OR_RETURN(
        command,
        PassOfCommand(text, selection.limits.time * kTimeoutsOfCommand));
    if (!selection.replays && std::ranges::count(passes, kCommandPass) == 0)
      passes.emplace_back(kCommandPass);
  }
  if (!given(kCommandFlag).empty() && !SelectsCommand(selection))
    return Invalid("--property leaves out pass-command, so ", kCommandFlag,
                   " would never run");
  if (command != nullptr) OfferCommand(command, selection);
  if (passes.empty()) return absl::OkStatus();

  for (const std::string& pass : passes)
    HLOFUZZ_RETURN_IF_ERROR(CheckIsPass(pass, command != nullptr));
  if (!HasPasses(selection) &&
      std::ranges::count(passes, kCommandPass) < std::ssize(passes))
    return Invalid(kHowToGetXla);
  SelectPasses(std::move(passes), selection);
  return absl::OkStatus();
}

const Property* FindPassProperty(absl::string_view pass) {
  for (const Property* property : AllProperties()) {
    if (property->passes.size() == 1 && property->passes[0] == pass)
      return property;
  }
  return nullptr;
}

}  // namespace hlofuzz
