#ifndef HLOFUZZ_REFERENCE_SCHEDULE_H_
#define HLOFUZZ_REFERENCE_SCHEDULE_H_

#include <optional>
#include <string>

#include "hlo/module.h"

namespace hlofuzz::reference {

// What is wrong, or nothing.
using Fault = std::optional<std::string>;

Fault FindScheduleFault(const Module& module, const Sequences& schedule);

// In the rest, `stale` was valid before the module was edited. The survivors
// are its instructions that are still there.

// Whether some valid schedule keeps the survivors' order.
bool CanKeepSurvivors(const Module& module, const Sequences& stale);

// These take a valid `updated`.
Fault FindReorderedSurvivor(const Module& module, const Sequences& stale,
                            const Sequences& updated);
Fault FindLateInstruction(const Module& module, const Sequences& stale,
                          const Sequences& updated);

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_SCHEDULE_H_
