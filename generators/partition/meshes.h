// Meshes of devices, and shardings on them.

#ifndef HLOFUZZ_GENERATORS_PARTITION_MESHES_H_
#define HLOFUZZ_GENERATORS_PARTITION_MESHES_H_

#include "generators/policy.h"
#include "hlo/mesh/sharding.h"

namespace hlofuzz {

struct DrawnMesh {
  // Of its axes.
  Dimensions sizes;
  Dimensions devices;
  // Then all shardings are on this one mesh, as JAX has them.
  bool is_for_shardy = false;

  int64_t count() const { return std::ssize(devices); }
};

DrawnMesh DrawMesh(Sampler& sampler);
// Other axes, and at times another order.
DrawnMesh DrawMeshOf(int64_t count, Sampler& sampler);

enum class Cut {
  kAny,
  kEven,       // It divides the sizes.
  kEveryAxis,  // No two devices have the same tile.
};
Sharding DrawSharding(const DrawnMesh& mesh, const Dimensions& sizes, Cut cut,
                      Sampler& sampler);

// Gives shardings to some of the instructions outside manual regions.
void AddShardings(Module& module, const DrawnMesh& mesh, Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_PARTITION_MESHES_H_
