#ifndef HLOFUZZ_PROPERTIES_PASSES_PIPELINE_H_
#define HLOFUZZ_PROPERTIES_PASSES_PIPELINE_H_

#include "properties/component.h"

namespace hlofuzz {

inline constexpr char kPipelineProperty[] = "pass-pipeline";
inline constexpr char kNeedsCommand[] =
    "its pass is a command: give that with --pass-command";

// For each pass, it counts the "programs", those that it "changed", and of
// those the ones whose values were "compared" and the ones that "failed".
inline constexpr char kPassTable[] = "passes";

// It runs the case's passes in turn, and blames the first that breaks a rule.
Outcome CheckPipeline(const Subject& subject, const Case& test_case);

// For Component::narrow: the guilty pass, with what it was given.
std::shared_ptr<const Case> NarrowToPass(const Case& test_case,
                                         const Failure& failure,
                                         const CaseRunner& run);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PASSES_PIPELINE_H_
