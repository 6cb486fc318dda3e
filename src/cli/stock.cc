// What only the program `hlofuzz` has, and no other that is built on it.

#include "cli/external_subjects.h"

namespace {

[[maybe_unused]] const bool kTestsJaxlib = hlofuzz::TestJaxlibByDefault();

}  // namespace
