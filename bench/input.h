#ifndef HLOFUZZ_BENCH_INPUT_H_
#define HLOFUZZ_BENCH_INPUT_H_

#include <functional>
#include <optional>
#include <string>

#include "bench/shapes.h"

namespace hlofuzz::bench {

// A module to measure on. It is made when first needed, and then kept.
class Input {
 public:
  Input(const Shape& shape, int size)
      : name_(shape.name), size_(size), shape_(&shape) {}
  // A user's, which is measured as it is.
  Input(std::string name, Module module)
      : name_(std::move(name)),
        size_(module.InstructionCount()),
        module_(std::move(module)) {}

  const std::string& name() const { return name_; }
  int64_t size() const { return size_; }
  bool is_generated() const { return shape_ != nullptr; }

  const Module& module();
  const Module& with_domains();
  // The computation that reachability is measured on.
  ComputationId largest();
  int64_t size_of_largest();

 private:
  std::string name_;
  int64_t size_;
  const Shape* shape_ = nullptr;
  std::optional<Module> module_;
  std::optional<Module> with_domains_;
};

}  // namespace hlofuzz::bench

#endif  // HLOFUZZ_BENCH_INPUT_H_
