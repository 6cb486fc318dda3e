// The properties of passes: one for each, and one for pipelines.

#ifndef HLOFUZZ_PROPERTIES_PASSES_H_
#define HLOFUZZ_PROPERTIES_PASSES_H_

#include <map>
#include <string>

#include "properties/property.h"

namespace hlofuzz {

inline constexpr char kPipelineProperty[] = "pass-pipeline";
inline constexpr char kNeedsCommand[] =
    "its pass is a command: give that with --pass-command";

std::vector<const Property*> NewPassProperties();

struct PassCounts {
  int64_t programs = 0;
  int64_t changed = 0;
  // Of the changed ones, those whose values were compared.
  int64_t compared = 0;

  PassCounts& operator+=(const PassCounts& more) {
    programs += more.programs;
    changed += more.changed;
    compared += more.compared;
    return *this;
  }
};
// By pass, for the last call of CheckPasses in this process.
std::map<std::string, PassCounts>& LastPassCounts();

// It runs the case's passes in turn, and blames the first that breaks a rule.
Outcome CheckPasses(const Subject& subject, const Case& test_case);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PASSES_H_
