#include "fuzz/mutation.h"

#include <random>

#include "base/text.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);

namespace hlofuzz {

size_t MutateInput(const Property& property, uint8_t* data, size_t size,
                   size_t room, absl::string_view donor, unsigned seed,
                   bool bytes_only) {
  constexpr int kRawPercent = 15;
  constexpr int kFreshPercent = 2;
  // Hashed, since libFuzzer's own generator is of this kind.
  Tape tape({}, std::minstd_rand(StableHash("", seed)));
  if (bytes_only || tape.Chance(kRawPercent))
    return LLVMFuzzerMutate(data, size, room);
  std::string mutant;
  if (tape.Chance(kFreshPercent)) {
    Sampler sampler(std::move(tape));
    mutant = GenerateInput(property, sampler);
  } else {
    mutant = (property.mutate ? property.mutate : MutateChoices)(
        AsText(data, size), donor, tape);
  }
  // Zero makes libFuzzer ask again.
  if (mutant.size() > room) return 0;
  return mutant.copy(reinterpret_cast<char*>(data), room);
}

size_t MutateSlowInput(const Property& property, uint8_t* data, size_t size,
                       size_t room, absl::string_view donor, unsigned seed) {
  constexpr int kFreshPercent = 40;
  std::mt19937 engine(seed);
  if (property.mutate != nullptr ||
      (size > 0 && engine() % 100 >= kFreshPercent))
    return MutateInput(property, data, size, room, donor, seed,
                       /*bytes_only=*/false);
  Sampler sampler(Tape({}, [&] { return engine() >> 16; }));
  sampler.LimitSizes(static_cast<int>(room));
  GenerateCase(property, sampler);
  return EncodeChoices(sampler.Drawn())
      .copy(reinterpret_cast<char*>(data), room);
}

}  // namespace hlofuzz
