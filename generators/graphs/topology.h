#ifndef HLOFUZZ_GENERATORS_GRAPHS_TOPOLOGY_H_
#define HLOFUZZ_GENERATORS_GRAPHS_TOPOLOGY_H_

#include "generators/policy.h"
#include "hlo/module.h"

namespace hlofuzz {

// Chooses operands so that a computation takes a recognisable shape.
class Topology {
 public:
  explicit Topology(Sampler& sampler);

  // One or more of `values`, which lists the earlier values in order.
  IdList NextOperands(IdSpan values);

 private:
  // As distances back from the newest value.
  IdList NextDistances(int count);

  Sampler& sampler_;
  Feature kind_;
  int width_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_GRAPHS_TOPOLOGY_H_
