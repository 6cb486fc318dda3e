// From what each device has computed to whole results.

#ifndef HLOFUZZ_PROPERTIES_PARTITION_REPLICAS_H_
#define HLOFUZZ_PROPERTIES_PARTITION_REPLICAS_H_

#include "properties/outcome.h"
#include "reference/values/interpreter.h"

namespace hlofuzz {

// The results of a run on several devices, as many whole copies.
class Replicas {
 public:
  // `run` has the results of one device after another. An error says which of
  // them is no shard of what `expected` has.
  static absl::StatusOr<Replicas> Of(const values::Interpretation& run,
                                     absl::Span<const Sharding> shardings,
                                     const values::Interpretation& expected,
                                     int64_t devices);

  // A result with fewer replicas is in several of the copies.
  const values::Interpretation& operator[](size_t copy) const {
    return copies_[copy];
  }

  // Each copy must have the expected values, and all the same ones. `failing`
  // becomes the copy that is to blame.
  Outcome Compare(const values::Interpretation& expected,
                  size_t& failing) const;

 private:
  Verdict CompareWithFirst(const values::Interpretation& expected,
                           size_t copy) const;

  std::vector<values::Interpretation> copies_;
};

// One for each of so many arrays. An empty list means replicated.
absl::StatusOr<std::vector<Sharding>> ForEachArray(std::vector<Sharding> given,
                                                   size_t arrays);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PARTITION_REPLICAS_H_
