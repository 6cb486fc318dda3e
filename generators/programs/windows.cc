#include "generators/programs/windows.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "generators/programs/features.h"

namespace hlofuzz {

std::optional<Window> DrawWindowOver(const Dimensions& base, bool may_reverse,
                                     Sampler& sampler) {
  // Plain windows are those that get rewritten.
  const int unusual_percent = sampler.Pick(std::array{0, 15, 15, 50});
  const auto draw = [&](int usual, int lowest, int highest) {
    return sampler.Chance(unusual_percent) ? sampler.Between(lowest, highest)
                                           : usual;
  };
  Window window;
  Dimensions strides, base_dilations, dilations, reversals;
  std::vector<std::string> paddings;
  for (const int64_t length : base) {
    const int64_t size = sampler.Pick(
        std::array<int64_t, 5>{1, 1, 2, 3, std::max<int64_t>(length, 1)});
    const int low = draw(0, -1, 2), high = draw(0, -1, 2);
    paddings.push_back(absl::StrCat(low, "_", high));
    strides.push_back(draw(1, 2, 3));
    base_dilations.push_back(draw(1, 1, 3));
    dilations.push_back(draw(1, 1, 3));
    reversals.push_back(may_reverse && draw(0, 0, 1));
    const int64_t padded =
        low + high +
        (length == 0 ? 0 : (length - 1) * base_dilations.back() + 1);
    const int64_t spare = padded - ((size - 1) * dilations.back() + 1);
    if (padded < 0 || (spare < 0 && !sampler.Allows(feature::kEmptyArray)))
      return std::nullopt;
    window.sizes.push_back(size);
    window.places.push_back(spare < 0 ? 0 : spare / strides.back() + 1);
  }
  std::vector<std::string> fields;
  const auto add = [&](const char* key, const auto& values, const auto& usual) {
    if (std::ranges::count(values, usual) == std::ssize(values)) return;
    fields.push_back(absl::StrCat(key, "=", absl::StrJoin(values, "x")));
  };
  add("size", window.sizes, 0);
  add("stride", strides, 1);
  add("pad", paddings, "0_0");
  add("lhs_dilate", base_dilations, 1);
  add("rhs_dilate", dilations, 1);
  add("rhs_reversal", reversals, 0);
  window.text = absl::StrCat("{", absl::StrJoin(fields, " "), "}");
  return window;
}

}  // namespace hlofuzz
