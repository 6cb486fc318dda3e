// The names of functions in the libraries of another process.

#ifndef HLOFUZZ_BASE_SYMBOLS_H_
#define HLOFUZZ_BASE_SYMBOLS_H_

#include <cstdint>
#include <string>

namespace hlofuzz {

// The function at this address of an ELF file, such as "xla::Span<>::at". Empty
// if the file has no symbol for it.
const std::string& FunctionInFile(const std::string& path, uint64_t address);

}  // namespace hlofuzz

#endif  // HLOFUZZ_BASE_SYMBOLS_H_
