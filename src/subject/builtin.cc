#include "subject/builtin.h"

namespace hlofuzz {

const char* HowToGetSubject(absl::string_view name) {
  static constexpr std::pair<const char*, const char*> kOptional[] = {
      {"xla", kHowToGetXla},
      {"jaxlib",
       "jaxlib is a subject of run, check, replay, reduce, accept and eval"}};
  for (const auto& [optional, how] : kOptional) {
    if (FamilyOf(name) == optional) return how;
  }
  return nullptr;
}

}  // namespace hlofuzz
