#ifndef HLOFUZZ_GENERATORS_REMAPPING_TRACKER_SCRIPTS_H_
#define HLOFUZZ_GENERATORS_REMAPPING_TRACKER_SCRIPTS_H_

#include "generators/policy.h"
#include "hlo/session.pb.h"

namespace hlofuzz {

// Mostly valid calls, which a model of the tracker follows while they're drawn.
session::Script GenerateScript(Sampler& sampler);

// Its handles are low, like those of any tracker. It may be damaged.
session::SessionModule GenerateSnapshot(Sampler& sampler);

// Does one thing to any snapshot's handles, versions or order.
void DisturbSnapshot(session::SessionModule& snapshot, Tape& tape);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_REMAPPING_TRACKER_SCRIPTS_H_
