// Manual regions with collectives in them, as shard_map writes them.

#ifndef HLOFUZZ_GENERATORS_PARTITION_REGIONS_H_
#define HLOFUZZ_GENERATORS_PARTITION_REGIONS_H_

#include "generators/partition/meshes.h"
#include "generators/programs/scope.h"

namespace hlofuzz {

// `scope` is one of `draft`.
Value AddManualRegion(ProgramDraft& draft, Scope& scope, const DrawnMesh& mesh);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_PARTITION_REGIONS_H_
