// Every failed TF_RET_CHECK names the frames of its stack with dladdr, which
// scans the library's several hundred thousand symbols for each. Schedules are
// damaged on purpose thousands of times a second, so this definition takes the
// place of the C library's and remembers its answers.

#include <dlfcn.h>

#include <mutex>
#include <unordered_map>

#include "absl/base/no_destructor.h"

extern "C" int dladdr(const void* address, Dl_info* info) noexcept {
  static auto* const kLookUp =
      reinterpret_cast<decltype(&dladdr)>(dlsym(RTLD_NEXT, "dladdr"));
  // Never destroyed, since threads may ask while the program exits.
  static absl::NoDestructor<std::recursive_mutex> mutex;
  static absl::NoDestructor<std::unordered_map<const void*, Dl_info>> answers;
  const std::lock_guard lock(*mutex);
  if (const auto found = answers->find(address); found != answers->end()) {
    *info = found->second;
    return 1;
  }
  const int result = kLookUp(address, info);
  if (result != 0) answers->emplace(address, *info);
  return result;
}
