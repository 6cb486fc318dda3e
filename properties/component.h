// All that the runner, triage, reports and command line know of a component.
// Its folder's component.cc fills this in; only a name and properties are
// needed.

#ifndef HLOFUZZ_PROPERTIES_COMPONENT_H_
#define HLOFUZZ_PROPERTIES_COMPONENT_H_

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/limits.h"
#include "properties/property.h"
#include "properties/triggers.h"
#include "reduce/shrinks.h"

namespace hlofuzz {

inline constexpr char kFuzzersProgram[] = "fuzzers_program";

// A graph's faults can hide at one size or shape, and its cases are quick.
inline constexpr int kGraphWeight = 2;

using CaseRunner = std::function<Outcome(const Case&)>;

// How reports show the Counters of one table.
struct CounterTable {
  // Also its key in JSON results.
  const char* name;
  std::vector<const char*> columns;
};

// A flag of every command that selects properties.
struct ComponentOption {
  const char* flag;
  const char* value_name;
  const char* help;
  // It takes values with commas between them.
  bool is_list = false;
  // A printed replay command repeats it.
  bool is_needed_to_replay = false;
};

// What a command is about to test.
struct Selection {
  // The values of the options that were given, by flag.
  std::map<std::string, std::vector<std::string>> options;
  // Whether the user has chosen among the properties.
  bool has_globs = false;
  // Then files say which properties run.
  bool replays = false;
  Limits limits;
  // With --subject.
  std::vector<std::string> named_subjects;

  // Component::configure may change the rest.
  std::vector<const Subject*> subjects;
  std::vector<const Property*> properties;
  // The components that its options ask for.
  std::vector<const Component*> asked_for;
  // What it has made for those lists.
  std::vector<std::shared_ptr<const void>> storage;
};

struct Component {
  // That of its folders.
  const char* name = "";
  // The simplest first: a finding moves to an earlier one that shows it too.
  std::vector<Property> properties = {};
  std::vector<Trigger> triggers = {};
  std::vector<Shrink> shrinks = GraphShrinks();
  // Globs of the files of XLA that it is aimed at, for overlays.
  std::vector<std::string> xla_files = {};
  // `mutate` plants a fault at one in so many places of those files.
  int fault_interval = 1;
  // Passes use those files too, and would often fail first. So `mutate` runs
  // only the component's own properties.
  bool shares_files = false;

  // Its share of a run's time, for each property.
  int weight = 1;
  // How many ordinary cases one of its own is worth. If that is more than one,
  // only `run` takes it without being asked to.
  int cost = 1;
  // The CMake target that has its fuzz targets.
  std::string fuzzers_program = kFuzzersProgram;
  // Its modules are typed programs, which are run on arguments.
  bool runs_programs = false;
  // A scheduled module stays so while it is reduced.
  bool keeps_schedule = false;

  std::vector<CounterTable> tables = {};
  // For a user who has asked for it: what its counters show to be untested.
  std::vector<std::string> (*warnings_of)(const Counters&) = nullptr;
  std::vector<ComponentOption> options = {};
  absl::Status (*configure)(Selection&) = nullptr;

  // The part of a failing case that is to blame, or null. By default, that is
  // Failure::narrowed.
  std::shared_ptr<const Case> (*narrow)(const Case&, const Failure&,
                                        const CaseRunner&) = nullptr;
  // The property under which to report a reduced case, or null for its own. By
  // default, the earlier ones are tried.
  const Property* (*simplest_property)(const Case&) = nullptr;
  // Names the user's own code that a case runs, or gives an empty text.
  std::string (*users_code)(const Case&) = nullptr;
  // `check` and `reduce` take it without being asked to, whatever it costs.
  bool is_always_checked = false;
  // Makes a case of its own from another component's, for a subject that lacks
  // that one. It gives the property, or null if it cannot.
  const Property* (*adopt)(const Property&, Case&) = nullptr;

  bool is_costly() const { return cost > 1; }
};

// For a program that links hlofuzz, before hlofuzz::Main. Returns true, so that
// it can initialise a constant.
bool RegisterComponent(Component (*describe)());

// The built-in ones, and then those that were registered.
const std::vector<const Component*>& AllComponents();

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_COMPONENT_H_
