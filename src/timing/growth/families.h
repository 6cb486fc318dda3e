// Programs that grow in one way each.

#ifndef HLOFUZZ_TIMING_GROWTH_FAMILIES_H_
#define HLOFUZZ_TIMING_GROWTH_FAMILIES_H_

#include <string>

#include "absl/types/span.h"

namespace hlofuzz::timing {

struct Family {
  const char* name;
  // What its size counts.
  const char* unit;
  // HLO text, which a front end could send.
  std::string (*write)(int size);
  int least_size;
  int most_size;
  // Each size is so many times the one before.
  double step = 2;
};

absl::Span<const Family> AllFamilies();

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_GROWTH_FAMILIES_H_
