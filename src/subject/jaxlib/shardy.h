// A module's shardings in Shardy's terms.

#ifndef HLOFUZZ_SUBJECT_JAXLIB_SHARDY_H_
#define HLOFUZZ_SUBJECT_JAXLIB_SHARDY_H_

#include "hlo/array.h"
#include "hlo/module.h"
#include "subject/jaxlib/connection.h"

namespace hlofuzz::jaxlib {

// Takes the shardings out of a module that passes CheckShardings. Those of
// inner values become custom calls, and the others the fields that are
// returned; python/driver/shardy.py makes operations and attributes of both.
// A Skip if the mesh cannot express one.
absl::StatusOr<Json> MoveToShardy(Module& module, const Dimensions& mesh);

}  // namespace hlofuzz::jaxlib

#endif  // HLOFUZZ_SUBJECT_JAXLIB_SHARDY_H_
