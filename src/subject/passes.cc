#include "subject/passes.h"

#include "subject/pass_list.h"

namespace hlofuzz {

std::vector<PassInfo>& KnownPasses() {
#define HLOFUZZ_INFO(name, focus, header, made) {name, focus},
  static auto& passes =
      *new std::vector<PassInfo>{HLOFUZZ_XLA_PASSES(HLOFUZZ_INFO)};
  return passes;
}

TextPass& PassCommand() {
  static auto& command = *new TextPass;
  return command;
}

}  // namespace hlofuzz
