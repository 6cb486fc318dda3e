#include "subject/xla/pass_registry.h"

#include <algorithm>

#include "hlo/text/scanner.h"
#include "subject/pass_list.h"
#include "subject/passes.h"

// CMake makes it from the list.
#include "pass_headers.inc"

namespace hlofuzz {

bool RegisterPassFactory(PassFactory factory, const std::string& focus) {
  // It must be one word in a reproducer, and in the name of a file.
  std::string name(factory()->name());
  std::ranges::replace_if(name, std::not_fn(IsWordCharacter), '-');
  std::vector<PassInfo>& passes = KnownPasses();
  auto pass = std::ranges::find(passes, name, &PassInfo::name);
  if (pass == passes.end()) pass = passes.insert(pass, {name, focus});
  pass->factory = std::move(factory);
  pass->options.clear();
  return true;
}

std::unique_ptr<xla::HloPassInterface> NewPass(const std::string& name,
                                               xla::HloModule* module) {
  if (const PassInfo* pass = FindPass(name); pass && pass->is_users())
    return std::any_cast<const PassFactory&>(pass->factory)();
  if (name == kLayoutPass && module == nullptr) return nullptr;
  using namespace xla;
  // NOLINTBEGIN(bugprone-macro-parentheses): `made` is a constructor call.
#define HLOFUZZ_MAKE(listed, focus, header, made) \
  if (name == (listed)) return std::unique_ptr<HloPassInterface>(new made);
#define HLOFUZZ_MAKE_WITH(pass, options, made) \
  HLOFUZZ_MAKE(pass "/" options, , , made)
  // NOLINTEND(bugprone-macro-parentheses)
  HLOFUZZ_XLA_PASSES(HLOFUZZ_MAKE)
  HLOFUZZ_XLA_PASS_OPTIONS(HLOFUZZ_MAKE_WITH)
  return nullptr;
}

}  // namespace hlofuzz
