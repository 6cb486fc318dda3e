// Shardy's annotations, as a module carries them in frontend attributes and
// custom calls once it has been converted to HLO.

#ifndef HLOFUZZ_HLO_MESH_FROM_SHARDY_H_
#define HLOFUZZ_HLO_MESH_FROM_SHARDY_H_

#include "absl/status/statusor.h"
#include "hlo/array.h"
#include "hlo/module.h"

namespace hlofuzz {

// Makes HLO shardings and manual regions (collectives.h) of them, and sets the
// number of partitions. An open dimension is closed. Gives the sizes of the
// mesh's axes, or none if the module is for one device or has no mesh. A Skip
// for what HLO shardings cannot say.
absl::StatusOr<Dimensions> MoveFromShardy(Module& module);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_MESH_FROM_SHARDY_H_
