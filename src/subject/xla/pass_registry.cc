#include "subject/xla/pass_registry.h"

#include <algorithm>

#include "hlo/text/scanner.h"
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

bool RegisterPassFactory(PassFactory factory, const std::string& focus) {
  // It must be one word in a reproducer, and in the name of a file.
  std::string name(factory()->name());
  std::ranges::replace_if(name, std::not_fn(IsWordCharacter), '-');
  std::vector<PassInfo>& passes = KnownPasses();
  auto pass = std::ranges::find(passes, name, &PassInfo::name);
  if (pass == passes.end()) pass = passes.insert(pass, {name, focus});
  pass->factory = std::move(factory);
  return true;
}

std::unique_ptr<xla::HloPassInterface> NewPass(const std::string& name) {
  const auto pass = std::ranges::find(KnownPasses(), name, &PassInfo::name);
  if (pass != KnownPasses().end() && pass->is_users())
    return std::any_cast<const PassFactory&>(pass->factory)();
  using xla::AlgebraicSimplifierOptions;
#define HLOFUZZ_MAKE(listed, focus, header, made) \
  if (name == (listed))                           \
    return std::unique_ptr<xla::HloPassInterface>(new xla::made);
  HLOFUZZ_XLA_PASSES(HLOFUZZ_MAKE)
  return nullptr;
}

}  // namespace hlofuzz
