#include "cli/component_options.h"

#include "triage/own_readers.h"

namespace hlofuzz {

absl::Status ApplyComponentOptions(Command& command) {
  Flags& flags = command.flags;
  flags.ReadOldMembers();
  Selection& selection =
      command.selection = {.options = flags.options,
                           .has_globs = !flags.property_globs.empty(),
                           .replays = flags.replays,
                           .limits = command.settings.limits,
                           .named_subjects = flags.subjects,
                           .subjects = command.settings.subjects,
                           .properties = std::move(command.fuzzed_properties)};
  for (const Component* component : AllComponents()) {
    if (component->configure != nullptr)
      HLOFUZZ_RETURN_IF_ERROR(component->configure(selection));
    for (const ComponentOption& option : component->options) {
      if (!option.is_needed_to_replay || !flags.options.contains(option.flag))
        continue;
      for (const std::string& value : flags.options.at(option.flag))
        command.terminal.AddReplayFlag(option.flag, value);
    }
  }
  command.settings.subjects = selection.subjects;
  command.fuzzed_properties.clear();
  for (const Property* property : selection.properties) {
    if (FindProperty(property->name) != nullptr)
      command.properties.push_back(property);
    // A fuzz target cannot have one that an option has made.
    if (FindFuzzedProperty(property->name) == property)
      command.fuzzed_properties.push_back(property);
  }
  return absl::OkStatus();
}

void AddComponentWarnings(Command& command) {
  Results& results = command.results;
  for (const Component* component : AllComponents()) {
    if (component->warnings_of == nullptr || !command.Names(*component))
      continue;
    std::ranges::move(component->warnings_of(results.counters),
                      std::back_inserter(results.warnings));
  }
}

}  // namespace hlofuzz
