// The answer to a JAX user's question: is it my code, or the compiler?

#ifndef HLOFUZZ_REPORT_VERDICTS_H_
#define HLOFUZZ_REPORT_VERDICTS_H_

#include "runner/results.h"

namespace hlofuzz {

// In a few lines.
std::string DescribeVerdict(const ProgramVerdict& verdict,
                            const Results& results);

// Its finding, or null.
const Finding* FindingOf(const ProgramVerdict& verdict, const Results& results);

// How many there are of each kind.
std::string SumUpVerdicts(const Results& results);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_VERDICTS_H_
