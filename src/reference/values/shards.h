// Arrays that are spread over devices.

#ifndef HLOFUZZ_REFERENCE_VALUES_SHARDS_H_
#define HLOFUZZ_REFERENCE_VALUES_SHARDS_H_

#include "hlo/mesh/sharding.h"
#include "reference/values/tensor.h"

namespace hlofuzz::values {

// `shards` has one for each device.
bool AreShardsOf(absl::Span<const Tensor> shards, const Sharding& sharding,
                 const Shape& whole);

// From the devices of one of Sharding::Replicas.
Tensor Assemble(absl::Span<const Tensor> shards, const Sharding& sharding,
                const Shape& whole, const Dimensions& replica);

// A partitioner may move an element by adding it to the other devices' zeros.
// So in a sharded program, a negative zero may become a positive one.
Tensor WithZerosOfEitherSign(const Tensor& tensor);

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_SHARDS_H_
