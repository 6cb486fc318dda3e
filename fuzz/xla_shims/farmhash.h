// hlo_module.cc includes this header, which the package lacks. The library
// exports the functions.

#ifndef HLOFUZZ_FUZZ_XLA_SHIMS_FARMHASH_H_
#define HLOFUZZ_FUZZ_XLA_SHIMS_FARMHASH_H_

#include <cstddef>
#include <cstdint>
#include <utility>

namespace util {

using Halves = std::pair<uint64_t, uint64_t>;

uint32_t Fingerprint32(const char* bytes, size_t size);
uint64_t Fingerprint64(const char* bytes, size_t size);
Halves Fingerprint128(const char* bytes, size_t size);

inline uint64_t Uint128Low64(Halves halves) { return halves.first; }
inline uint64_t Uint128High64(Halves halves) { return halves.second; }

}  // namespace util

#endif  // HLOFUZZ_FUZZ_XLA_SHIMS_FARMHASH_H_
