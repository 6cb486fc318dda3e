#include "subject/xla/pass_registry.h"

#include <algorithm>
#include <map>

#include "hlo/scanner.h"
#include "subject/pass_list.h"
#include "subject/passes.h"
#include "xla/hlo/transforms/simplifiers/algebraic_simplifier.h"
#include "xla/hlo/transforms/simplifiers/hlo_constant_folding.h"
#include "xla/hlo/transforms/simplifiers/hlo_dce.h"
#include "xla/hlo/transforms/simplifiers/reshape_mover.h"
#include "xla/hlo/transforms/simplifiers/sort_simplifier.h"
#include "xla/hlo/transforms/simplifiers/tuple_simplifier.h"
#include "xla/service/call_inliner.h"
#include "xla/service/conditional_simplifier.h"
#include "xla/service/hlo_cse.h"
#include "xla/service/while_loop_constant_sinking.h"
#include "xla/service/while_loop_invariant_code_motion.h"
#include "xla/service/while_loop_simplifier.h"

namespace hlofuzz {
namespace {

std::map<std::string, PassFactory>& Factories() {
  using xla::AlgebraicSimplifierOptions;
#define HLOFUZZ_FACTORY(name, focus, header, made) \
  {name, [] { return std::unique_ptr<xla::HloPassInterface>(new xla::made); }},
  static auto& factories = *new std::map<std::string, PassFactory>{
      HLOFUZZ_XLA_PASSES(HLOFUZZ_FACTORY)};
  return factories;
}

}  // namespace

bool RegisterPassFactory(PassFactory factory, const std::string& focus) {
  // It must be one word in a reproducer, and in the name of a file.
  std::string name(factory()->name());
  std::ranges::replace_if(name, std::not_fn(IsWordCharacter), '-');
  if (Factories().insert_or_assign(name, std::move(factory)).second) {
    KnownPasses().push_back({name, focus});
  }
  return true;
}

std::unique_ptr<xla::HloPassInterface> NewPass(const std::string& name) {
  const auto found = Factories().find(name);
  return found == Factories().end() ? nullptr : found->second();
}

}  // namespace hlofuzz
