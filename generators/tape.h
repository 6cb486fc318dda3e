#ifndef HLOFUZZ_GENERATORS_TAPE_H_
#define HLOFUZZ_GENERATORS_TAPE_H_

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace hlofuzz {

using Choices = std::vector<uint32_t>;

// The only source of a generator's decisions. Any list of numbers is a valid
// tape, and zero is always the simplest choice, so an engine can fill and
// shrink tapes while knowing nothing of what they mean.
class Tape {
 public:
  // Past its end, a tape asks `more`, or else gives zeros.
  explicit Tape(Choices choices = {}, std::function<uint32_t()> more = nullptr)
      : choices_(std::move(choices)), more_(std::move(more)) {}

  // A number below `bound`.
  uint32_t Draw(size_t bound) {
    if (bound <= 1) return 0;
    if (next_ == choices_.size()) choices_.push_back(more_ ? more_() : 0);
    return choices_[next_++] %= bound;
  }

  int Between(int low, int high) { return low + Draw(high - low + 1); }
  bool Chance(int percent) {
    return static_cast<int>(99 - Draw(100)) < percent;
  }

  template <typename List>
  auto Pick(const List& list) {
    return *(std::begin(list) + Draw(std::size(list)));
  }

  // What was drawn. As a tape, it gives the same decisions again.
  Choices Drawn() const { return {choices_.begin(), choices_.begin() + next_}; }

 private:
  Choices choices_;
  std::function<uint32_t()> more_;
  size_t next_ = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_TAPE_H_
