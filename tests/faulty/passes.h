#ifndef HLOFUZZ_TESTS_FAULTY_PASSES_H_
#define HLOFUZZ_TESTS_FAULTY_PASSES_H_

#include <memory>
#include <string>

#include "subject/passes.h"

namespace hlofuzz {

// Every pass of the result does the named mischief, and nothing else. Null if
// `sound` is.
std::unique_ptr<Passes> NewFaultyPasses(const Passes* sound,
                                        const std::string& fault);

}  // namespace hlofuzz

#endif  // HLOFUZZ_TESTS_FAULTY_PASSES_H_
