#include "subject/passes.h"

#include "base/registry.h"
#include "subject/pass_list.h"

namespace hlofuzz {

std::vector<PassInfo>& KnownPasses() {
#define HLOFUZZ_INFO(name, focus, header, made) {name, focus},
  static auto& passes =
      Registered<PassInfo>() = {HLOFUZZ_XLA_PASSES(HLOFUZZ_INFO)};
  return passes;
}

}  // namespace hlofuzz
