// Times the parts of a subject on one module.

#ifndef HLOFUZZ_TIMING_GROWTH_PROBE_H_
#define HLOFUZZ_TIMING_GROWTH_PROBE_H_

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "subject/subject.h"

namespace hlofuzz::timing {

struct Reading {
  double seconds = 0;
  // The size of what it must make, where that may outgrow its input.
  double output = 1;
  // With what had to be done first.
  double seconds_in_all = 0;
};
// By the names of components and passes.
using Readings = std::map<std::string, Reading>;
using Wanted = std::function<bool(const std::string& operation)>;

class Probe {
 public:
  virtual ~Probe() = default;
  // Those that don't apply to the module, or fail on it, are left out. It may
  // add some that aren't wanted.
  virtual absl::StatusOr<Readings> Read(const std::string& text,
                                        const Wanted& wanted) = 0;
};

// For a subject in this process: each of its components and passes alone.
std::unique_ptr<Probe> NewComponentProbe(const Subject& subject);
// For one with a FrontEnd: the stages of a compilation, by its profiler.
std::unique_ptr<Probe> NewCompilerProbe(const Subject& subject);

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_GROWTH_PROBE_H_
