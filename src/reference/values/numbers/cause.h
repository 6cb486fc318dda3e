// Why an element is unspecified.

#ifndef HLOFUZZ_REFERENCE_VALUES_NUMBERS_CAUSE_H_
#define HLOFUZZ_REFERENCE_VALUES_NUMBERS_CAUSE_H_

#include <cstdint>

namespace hlofuzz::values {

// Where several meet, the last of them is named.
enum class Cause : uint8_t {
  kNone,
  // The program may well have one meaning here, which isn't known.
  kRounding,
  kNoArgument,
  kElided,
  kUninterpreted,
  // The semantics leave these open.
  kRandom,
  kPadding,
  kOtherTriangle,
  kNotDefinite,
  kTies,
  kNoOrder,
  kOrder,
  kInitialValue,
  kPromise,
  kConversion,
  kDivision,
};

inline bool IsUndefined(Cause cause) { return cause >= Cause::kRandom; }

// For example "an integer division by zero, or one that overflows".
const char* Describe(Cause cause);

class Causes {
 public:
  void Add(Cause cause) { bits_ |= 1U << static_cast<int>(cause); }
  void Add(Causes others) { bits_ |= others.bits_; }
  bool Has(Cause cause) const {
    return (bits_ >> static_cast<int>(cause) & 1) != 0;
  }

 private:
  uint32_t bits_ = 0;
};

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_NUMBERS_CAUSE_H_
