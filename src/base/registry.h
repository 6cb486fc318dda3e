// What a program adds to hlofuzz before Main starts: components, properties,
// subjects and passes.

#ifndef HLOFUZZ_BASE_REGISTRY_H_
#define HLOFUZZ_BASE_REGISTRY_H_

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

namespace hlofuzz {

// In the order of their registration.
template <typename Entry>
std::vector<Entry>& Registered() {
  static auto& entries = *new std::vector<Entry>();
  return entries;
}

// Returns true, so that it can initialise a constant.
template <typename Entry>
bool Register(Entry entry) {
  Registered<Entry>().push_back(std::move(entry));
  return true;
}

// For a mistake in such code, which has nobody to return an error to.
[[noreturn]] inline void DieOfMisuse(const std::string& mistake) {
  std::fprintf(stderr, "hlofuzz: %s\n", mistake.c_str());
  std::abort();
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_BASE_REGISTRY_H_
