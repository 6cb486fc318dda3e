#include "reference/values/shards.h"

namespace hlofuzz::values {

bool AreShardsOf(absl::Span<const Tensor> shards, const Sharding& sharding,
                 const Shape& whole) {
  return sharding.Fits(whole.rank(), std::ssize(shards)) &&
         std::ranges::all_of(shards, [&](const Tensor& shard) {
           return shard.shape().type == whole.type &&
                  std::ranges::equal(shard.sizes(),
                                     sharding.ShardSizes({whole.sizes.begin(),
                                                          whole.sizes.end()}));
         });
}

Tensor Assemble(absl::Span<const Tensor> shards, const Sharding& sharding,
                const Shape& whole, const Dimensions& replica) {
  std::vector<Element> elements(whole.count());
  for (int64_t device : replica) {
    const Dimensions positions =
        sharding.PositionsOn(device, {whole.sizes.begin(), whole.sizes.end()});
    for (int64_t i = 0; i < std::ssize(positions); ++i) {
      if (positions[i] >= 0) elements[positions[i]] = shards[device].at(i);
    }
  }
  return {whole, std::move(elements)};
}

Tensor WithZerosOfEitherSign(const Tensor& tensor) {
  if (tensor.shape().is_token() || !tensor.type().number->is_inexact())
    return tensor;
  const auto ends_negative = [](const Bounded& part) {
    return part.high == 0 && std::signbit(part.high);
  };
  std::vector<Element> elements;
  const int64_t count = tensor.is_uniform() ? 1 : tensor.shape().count();
  for (int64_t i = 0; i < count; ++i) {
    if (!ends_negative(tensor.at(i).real) &&
        !ends_negative(tensor.at(i).imaginary))
      continue;
    while (std::ssize(elements) < count)
      elements.push_back(tensor.at(std::ssize(elements)));
    for (Bounded* part : {&elements[i].real, &elements[i].imaginary})
      part->high += 0.0;
  }
  if (elements.empty()) return tensor;
  return tensor.is_uniform() ? Tensor(tensor.shape(), elements[0])
                             : Tensor(tensor.shape(), std::move(elements));
}

}  // namespace hlofuzz::values
