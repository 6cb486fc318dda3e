// Rules that the properties of loading and importing share.

#ifndef HLOFUZZ_PROPERTIES_LOADING_CHECKS_H_
#define HLOFUZZ_PROPERTIES_LOADING_CHECKS_H_

#include <string>

#include "hlo/opcodes.h"
#include "properties/property.h"
#include "subject/loader.h"

namespace hlofuzz {

inline constexpr Rule kRefusesValid = {"refuses-valid-module",
                                       "a valid module loads"};
inline constexpr Rule kAcceptsBroken = {
    "accepts-broken-module",
    "dangling, repeated or cyclic ids and a missing root or entry are errors"};

// For an error where a valid module should have gone through. It is a skip if
// the subject says so.
Outcome RefusalOfValid(const char* expected, const absl::Status& error);

// Whatever a reader was given, what it returns is a graph.
Verdict CheckIsGraph(const Module& graph);

// `actual` is what `how` made of a well-formed `expected`.
Verdict CheckSameGraph(const Module& expected, const Module& actual,
                       absl::string_view how);

// What is compared of a parsed module. It takes far less memory than the
// subject's own, which can then be freed before the next is loaded.
struct ModuleContents {
  Module graph;
  std::string text;
};

// The same, and for the shapes, literals and attributes that they print too.
Verdict CheckSameModule(const ModuleContents& expected, ParsedModule& actual,
                        absl::string_view how);
inline Verdict CheckSameModule(ParsedModule& expected, ParsedModule& actual,
                               absl::string_view how) {
  return CheckSameModule({expected.Graph(), expected.Print()}, actual, how);
}

// Applies a case's renumber and number-names steps to a module's proto.
absl::StatusOr<std::string> ApplyNumbering(const Case& test_case,
                                           std::string proto);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_LOADING_CHECKS_H_
