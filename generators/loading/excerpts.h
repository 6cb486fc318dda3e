#ifndef HLOFUZZ_GENERATORS_LOADING_EXCERPTS_H_
#define HLOFUZZ_GENERATORS_LOADING_EXCERPTS_H_

#include <vector>

#include "hlo/module.h"

namespace hlofuzz {

// A module of a few lines around each kind of instruction that `module` has:
// small enough for a fuzzer to mutate. A kind is an opcode, an element type and
// a set of attributes.
std::vector<Module> ExcerptsOf(const Module& module);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_LOADING_EXCERPTS_H_
