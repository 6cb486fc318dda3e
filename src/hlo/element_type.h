#ifndef HLOFUZZ_HLO_ELEMENT_TYPE_H_
#define HLOFUZZ_HLO_ELEMENT_TYPE_H_

#include <cstdint>

#include "absl/strings/string_view.h"

namespace hlofuzz {

// A float of 16 bits or fewer, which protos store as raw bits.
struct SmallFloat {
  enum class Specials {
    kIeee,               // The top exponent holds infinities and NaNs.
    kAllOnesIsNan,       // No infinities.
    kNegativeZeroIsNan,  // No infinities.
    kNone,
  };
  int exponent_bits = 0;
  int mantissa_bits = 0;  // With none, there is no sign or zero either.
  int bias = 0;
  Specials specials = Specials::kIeee;

  double Decode(uint32_t bits) const;
  // Rounds to the nearest, ties to even; finite values saturate.
  uint32_t Encode(double value) const;
};

struct ElementType {
  const char* name;
  int number;  // In protos.
  int bits;
  SmallFloat small_float = {};
};

// Null for a type that XLA 2.19.1 doesn't have.
const ElementType* FindElementType(absl::string_view name);
const ElementType* FindElementType(int number);

// Among those of newer XLA too.
const ElementType* FindAnyElementType(absl::string_view name);
const ElementType* FindAnyElementType(int number);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_ELEMENT_TYPE_H_
