#include "subject/passes.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/registry.h"
#include "subject/pass_list.h"

namespace hlofuzz {

namespace {

std::vector<PassInfo> PassesOfXla() {
#define HLOFUZZ_INFO(name, focus, header, made) {name, focus},
  std::vector<PassInfo> passes = {HLOFUZZ_XLA_PASSES(HLOFUZZ_INFO)};
#define HLOFUZZ_ADD_OPTIONS(pass, options_name, made) \
  std::ranges::find(passes, pass, &PassInfo::name)    \
      ->options.emplace_back(options_name);
  HLOFUZZ_XLA_PASS_OPTIONS(HLOFUZZ_ADD_OPTIONS)
  return passes;
}

}  // namespace

std::vector<std::string> PassInfo::Needs() const {
  return absl::StrSplit(focus, ", ", absl::SkipEmpty());
}

PassInfo::Place PassInfo::place() const {
  using enum Place;
  static constexpr std::pair<const char*, Place> kPlaces[] = {
      {"first", kFirst},
      {"early", kEarly},
      {"before layouts", kBeforeLayouts},
      {"after layouts", kAfterLayouts},
      {"late", kLate}};
  for (absl::string_view need : absl::StrSplit(focus, ", ")) {
    for (const auto& [word, place] : kPlaces) {
      if (need == word) return place;
    }
  }
  return kAnywhere;
}

std::vector<std::string> PassInfo::Prerequisites() const {
  using enum Place;
  const Place own = place();
  std::vector<std::string> passes;
  if (own != kFirst && !TakesFusions())
    passes.emplace_back("zero_sized_hlo_elimination");
  if (own == kBeforeLayouts || own == kAfterLayouts)
    passes.insert(passes.end(), {kPackingPass, "dce", "flatten-call-graph"});
  if (own == kAfterLayouts) passes.emplace_back(kLayoutPass);
  for (absl::string_view need : absl::StrSplit(focus, ", ")) {
    if (absl::ConsumePrefix(&need, "after:")) passes.emplace_back(need);
  }
  return passes;
}

std::vector<PassInfo>& KnownPasses() {
  static auto& passes = Registered<PassInfo>() = PassesOfXla();
  return passes;
}

const PassInfo* FindPass(absl::string_view name) {
  const auto found = std::ranges::find(KnownPasses(), name, &PassInfo::name);
  return found == KnownPasses().end() ? nullptr : &*found;
}

}  // namespace hlofuzz
