#include "bench/input.h"

#include <algorithm>

namespace hlofuzz::bench {

const Module& Input::module() {
  if (!module_) module_ = shape_->make(size_);
  return *module_;
}

const Module& Input::with_domains() {
  if (!is_generated()) return module();
  if (!with_domains_) with_domains_ = WithDomains(module());
  return *with_domains_;
}

ComputationId Input::largest() {
  const std::vector<Computation>& all = module().computations;
  return std::ranges::max_element(
             all, {}, [](auto& c) { return c.instructions.size(); }) -
         all.begin();
}

int64_t Input::size_of_largest() {
  return is_generated() ? size_
                        : module().computations[largest()].instructions.size();
}

}  // namespace hlofuzz::bench
