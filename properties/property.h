#ifndef HLOFUZZ_PROPERTIES_PROPERTY_H_
#define HLOFUZZ_PROPERTIES_PROPERTY_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/fatal_message.h"
#include "base/status.h"
#include "compat/check_function.h"
#include "compat/old_members.h"
#include "generators/mutation/mutators.h"
#include "generators/policy.h"
#include "hlo/step.h"
#include "properties/outcome.h"
#include "subject/subject.h"

namespace hlofuzz {

struct Component;
class JaxScript;
class TestBody;

struct Property {
  const char* name;  // Its first word is in the ids of its findings.
  const char* summary;
  // Draws the steps for a module, which is generated or the user's. Null if the
  // cases are documents.
  void (*add_steps)(Case&, Sampler&) = nullptr;
  // Draws nothing: the same case always gives the same outcome.
  CheckFunction check = nullptr;
  bool needs_domains = false;
  // The capabilities that it needs.
  bool (*applies_to)(const Subject&) = Offers<Graphs>;
  // Draws a whole case, where the usual modules won't do.
  Case (*generate)(Sampler&) = nullptr;
  // Of its documents; null for text.
  Schema (*schema)() = nullptr;
  // If set, a fuzzer's input is the document itself, and otherwise a tape.
  Mutator mutate = nullptr;
  // All its cases on a small graph, for an exhaustive run. Null for none.
  std::vector<Case> (*enumerate)(const Module&) = nullptr;
  // In place of `add_steps`, for one of a family of properties. The module is
  // the user's, or null to generate one.
  Case (*draw)(const Property&, const Module*, bool is_first_round,
               Sampler&) = nullptr;
  // Those that it runs, in order; none to draw them.
  absl::Span<const std::string> passes = {};
  // Writes a test that shows a finding through XLA's own API. Null for none.
  absl::Status (*write_test)(TestBody&) = nullptr;
  // A fuzzer's input that holds a module, if there can be one.
  absl::StatusOr<std::string> (*input_of)(const Module&) = nullptr;
  // Its share of the cases, in a run that is aimed at its component.
  int weight = 1;
  // It holds several copies of a module, which a huge one has no room for.
  bool copies_module = false;
  // Each case starts a program. So workers take one at a time, and libFuzzer
  // none.
  bool starts_programs = false;
  // What to tell a user who wants it where it applies to no subject.
  const char* how_to_enable = nullptr;
  // Writes a Python script that shows a finding with JAX alone. Null for none.
  absl::Status (*write_script)(JaxScript&) = nullptr;
  // Whether `check` gives it a user's module without being asked to. Null for
  // any.
  bool (*suits)(const Module&) = nullptr;
  // In place of its component's.
  const char* own_fuzzers_program = nullptr;
  // The registry sets this.
  const Component* registered_with = nullptr;

  // One with no traits, if it isn't registered.
  const Component& owner() const;
  // The CMake target that has its fuzz targets.
  std::string fuzzers_program() const;
  // The first word of its name.
  absl::string_view component() const;
  bool takes_modules() const { return add_steps != nullptr || draw != nullptr; }
  bool AppliesTo(const Subject& subject) const {
    return subject.Takes(name) &&
           (applies_to ? applies_to : Offers<Graphs>)(subject);
  }
  HLOFUZZ_OLD_PROPERTY_MEMBERS
};

// For a program that links hlofuzz, before hlofuzz::Main. Returns true, so that
// it can initialise a constant.
bool RegisterProperty(const Property& property);

const std::vector<const Property*>& AllProperties();
const Property* FindProperty(absl::string_view name);

Case GenerateCase(const Property& property, Sampler& sampler);
// A case on a user's module, with added control edges and domains or as it is.
Case DeriveCase(const Property& property, Module module, bool decorate,
                Sampler& sampler);

// The case that a fuzzer's input stands for. Any bytes stand for one.
Case DecodeCase(const Property& property, absl::string_view input);
// An input for a fuzzer to start from.
std::string GenerateInput(const Property& property, Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROPERTY_H_
