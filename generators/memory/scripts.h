// Requests to the heap algorithms.

#ifndef HLOFUZZ_GENERATORS_MEMORY_SCRIPTS_H_
#define HLOFUZZ_GENERATORS_MEMORY_SCRIPTS_H_

#include "generators/policy.h"
#include "hlo/scripts.pb.h"

namespace hlofuzz {

scripts::Heap GenerateHeapScript(Sampler& sampler);
scripts::Chunks GenerateChunkScript(Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_MEMORY_SCRIPTS_H_
