#ifndef HLOFUZZ_PROPERTIES_COMPILE_CHECK_H_
#define HLOFUZZ_PROPERTIES_COMPILE_CHECK_H_

#include "properties/property.h"

namespace hlofuzz {

inline constexpr Rule kWrongCompiledValue = {
    "wrong-value",
    "a compiled program gives the values that HLO's semantics require"};
inline constexpr Rule kWrongSecondCall = {
    "wrong-second-call", "a second call gives the right values again"};
inline constexpr Rule kChangesArgument = {
    "changes-argument", "a call leaves the arguments that weren't donated"};
inline constexpr Rule kReplicasDiffer = {
    "replicas-differ", "the devices that have one shard have the same values"};
inline constexpr Rule kCompileFails = {
    "compile-fails",
    "a valid program compiles and runs, or is declined as unimplemented or "
    "invalid"};

inline constexpr char kCompileTable[] = "compiler";
inline constexpr char kProgramsColumn[] = "programs";

// In its own counters, by how far it got.
void CountProgram(const char* table, bool is_screened, Outcome& outcome);

Outcome CheckCompiledValues(const Subject& subject, const Case& test_case);

// It stops before code generation, and interprets what the passes leave. Only
// if that differs is the program run, and the verdict is that run's.
Outcome CheckOptimizedValues(const Subject& subject, const Case& test_case);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_COMPILE_CHECK_H_
