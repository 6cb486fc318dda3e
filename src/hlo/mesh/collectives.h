// The instructions that tell devices apart, and where a program may have them.
//
// A manual region is what shard_map makes: a call whose operands each come
// through kConstraint and kToShard, and whose results each leave through
// kConstraint and kToWhole.

#ifndef HLOFUZZ_HLO_MESH_COLLECTIVES_H_
#define HLOFUZZ_HLO_MESH_COLLECTIVES_H_

#include "hlo/mesh/sharding.h"

namespace hlofuzz {

// Targets of custom calls. The first gives its operand a sharding.
inline constexpr char kConstraint[] = "Sharding";
inline constexpr char kToShard[] = "SPMDFullToShardShape";
inline constexpr char kToWhole[] = "SPMDShardToFullShape";

bool IsCustomCall(const Instruction& instruction, absl::string_view target);
// With no name. It has no sharding yet if that is null.
Instruction ShardingCall(const char* target, InstructionId operand,
                         std::string shape, const Sharding* sharding);

// Collectives, partition-id and replica-id.
bool IsCollective(const Instruction& instruction);

// It has collectives and no manual region, so it is written for one device
// among several, and gives results of its own on each.
bool IsPerDevice(const Module& module);

// For each instruction, whether it lies between kToShard and kToWhole.
std::vector<bool> FindManualValues(const Module& module);
// For each computation, whether a manual region calls it, directly or not.
std::vector<bool> FindManualComputations(const Module& module);

// A Skip unless each sharding fits its array and the devices, and collectives
// and manual values occur only in manual regions.
absl::Status CheckShardings(const Module& module);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_MESH_COLLECTIVES_H_
