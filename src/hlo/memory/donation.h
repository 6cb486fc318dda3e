// A module's "input_output_alias": the results that take the memory of
// arguments.

#ifndef HLOFUZZ_HLO_MEMORY_DONATION_H_
#define HLOFUZZ_HLO_MEMORY_DONATION_H_

#include <vector>

#include "hlo/memory/positions.h"

namespace hlofuzz {

inline constexpr char kAliasAttribute[] = "input_output_alias";

struct Donation {
  Position parameter;
  Position result;
};

// Leaves out entries that name no position.
std::vector<Donation> DonationsOf(const Module& module,
                                  const Positions& positions);

void SetDonations(Module& module, const Positions& positions,
                  const std::vector<Donation>& donations);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_MEMORY_DONATION_H_
