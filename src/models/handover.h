// Makes a case of a fault, so that it is blamed, recognised, reduced and
// replayed as any other is.

#ifndef HLOFUZZ_MODELS_HANDOVER_H_
#define HLOFUZZ_MODELS_HANDOVER_H_

#include "models/faults.h"
#include "runner/campaign/minimizer.h"

namespace hlofuzz::models {

// With the property that judges this module's compiled values.
Target CompilerTargetOf(const Subject& subject, const Module& module);

// Nothing if that property doesn't fail on it. The subject is the runner's.
std::optional<FailingCase> HandOver(Runner& runner, const Fault& fault,
                                    const Subject& subject,
                                    const Settings& settings, Sandbox& sandbox);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_HANDOVER_H_
