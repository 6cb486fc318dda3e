#ifndef HLOFUZZ_NATIVE_WORKLIST_H_
#define HLOFUZZ_NATIVE_WORKLIST_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace hlofuzz::native {

// A set of small numbers, from which the lowest is taken first.
class Worklist {
 public:
  explicit Worklist(size_t bound = 0) : words_(bound / 64 + 1) {}

  bool empty() const { return count_ == 0; }

  void Add(uint32_t number) {
    uint64_t& word = words_[number / 64];
    const uint64_t bit = uint64_t{1} << number % 64;
    first_ = empty() ? number / 64 : std::min(first_, number / 64);
    count_ += (word & bit) == 0;
    word |= bit;
  }

  uint32_t Take() {
    while (words_[first_] == 0) ++first_;
    uint64_t& word = words_[first_];
    const int bit = std::countr_zero(word);
    word &= word - 1;
    --count_;
    return first_ * 64 + bit;
  }

 private:
  std::vector<uint64_t> words_;
  uint32_t first_ = 0;  // No earlier word has a bit.
  size_t count_ = 0;
};

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_WORKLIST_H_
