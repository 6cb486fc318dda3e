// The kind and metadata of domain instructions.
//
// XLA's parser and protos know only the kind "sharding". So that a module with
// other kinds is still text that XLA accepts, such a domain says "sharding" and
// has its real kind in the frontend attribute "hlofuzz_domain_kind".

#ifndef HLOFUZZ_HLO_DOMAIN_H_
#define HLOFUZZ_HLO_DOMAIN_H_

#include <string>
#include <vector>

#include "hlo/module.h"

namespace hlofuzz {

inline constexpr char kShardingKind[] = "sharding";
inline constexpr char kDomainKindAttribute[] = "hlofuzz_domain_kind";

// Views into the instruction's attributes.
struct DomainSides {
  absl::string_view kind;
  absl::string_view operand_side;  // "exit" in text.
  absl::string_view user_side;     // "entry" in text.
};

inline bool IsDomain(const Instruction& instruction) {
  return absl::string_view(instruction.opcode) == "domain";
}

DomainSides SidesOf(const Instruction& domain);

void SetSides(Instruction& domain, DomainSides sides);

// What is left connected when a computation is cut at the domains of one kind.
struct Region {
  std::vector<InstructionId> members;
  // The members but for domains of other kinds, with predecessors first.
  std::vector<InstructionId> instructions;
  std::vector<InstructionId> entering;  // Domains whose user side faces it.
  std::vector<InstructionId> leaving;   // Domains whose operand side does.
};

// One text for all the spellings of the same metadata: an iota of devices and
// its list, or a sharding and a tuple of copies of it.
std::string CanonicalMetadata(absl::string_view metadata);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_DOMAIN_H_
