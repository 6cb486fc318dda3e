// Whether two compilations of one computation give the same values, but for
// rounding. The answer only guides a search, and is never a verdict.

#ifndef HLOFUZZ_MODELS_AGREEMENT_H_
#define HLOFUZZ_MODELS_AGREEMENT_H_

#include "models/runner.h"

namespace hlofuzz::models {

class Agreement {
 public:
  // `results` are those of the invocation, from any compilation of it.
  Agreement(Runner& runner, const Invocation& invocation,
            std::vector<Computed> results)
      : runner_(runner),
        invocation_(invocation),
        results_(std::move(results)) {}

  // A result may differ by somewhat more than it changes when the arguments
  // are rounded otherwise.
  bool Holds(size_t result, const Computed& other);

 private:
  Runner& runner_;
  const Invocation& invocation_;
  const std::vector<Computed> results_;
  // Those changes, once they are needed.
  std::vector<double> noise_;
};

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_AGREEMENT_H_
