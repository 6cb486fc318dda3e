#ifndef HLOFUZZ_TESTS_FAULTY_MEMORY_H_
#define HLOFUZZ_TESTS_FAULTY_MEMORY_H_

#include <memory>
#include <string>

#include "subject/subject.h"

namespace hlofuzz {

// The memory planning and graph utilities of `sound`, with one fault.
std::unique_ptr<Subject> WithFaultyMemory(const Subject& sound,
                                          const std::string& fault);

}  // namespace hlofuzz

#endif  // HLOFUZZ_TESTS_FAULTY_MEMORY_H_
