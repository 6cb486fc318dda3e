#include <algorithm>

#include "generators/mutation/mutators.h"

namespace hlofuzz {

Choices DecodeChoices(absl::string_view bytes) {
  Choices choices((bytes.size() + 1) / 2);
  for (size_t i = 0; i < bytes.size(); ++i) {
    choices[i / 2] |= static_cast<uint8_t>(bytes[i]) << (i % 2 * 8);
  }
  return choices;
}

std::string EncodeChoices(const Choices& choices) {
  std::string bytes;
  for (uint32_t choice : choices) {
    bytes += static_cast<char>(choice);
    bytes += static_cast<char>(choice >> 8);
  }
  return bytes;
}

std::string MutateChoices(absl::string_view input, absl::string_view donor,
                          Tape& tape) {
  constexpr size_t kLongestSpan = 32;
  Choices choices = DecodeChoices(input);
  const size_t start = tape.Draw(choices.size() + 1);
  const size_t length = tape.Between(1, tape.Between(1, kLongestSpan));
  const auto place = choices.begin() + start;
  const size_t there = std::min(length, choices.size() - start);
  switch (there == 0 ? 0 : tape.Draw(8)) {
    case 0:
      std::generate_n(choices.insert(place, length, 0), length,
                      [&] { return tape.Draw(1 << 16); });
      break;
    case 1:
      choices.erase(place, place + there);
      break;
    case 2: {
      const Choices source = tape.Chance(50) ? choices : DecodeChoices(donor);
      const size_t from = tape.Draw(source.size());
      choices.insert(place, source.begin() + from,
                     source.begin() + std::min(from + length, source.size()));
      break;
    }
    case 3:
      *place = tape.Draw(3);
      break;
    default:
      *place = tape.Draw(1 << 16);
  }
  return EncodeChoices(choices);
}

}  // namespace hlofuzz
