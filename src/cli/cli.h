#ifndef HLOFUZZ_CLI_CLI_H_
#define HLOFUZZ_CLI_CLI_H_

#include <vector>

#include "subject/subject.h"

namespace hlofuzz {

// The whole program, for these subjects and the registered ones. Returns the
// exit status.
int Main(int argc, char** argv, const std::vector<const Subject*>& subjects);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_CLI_H_
