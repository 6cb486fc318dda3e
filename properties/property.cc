#include "properties/property.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "generators/graphs/modules.h"
#include "properties/component.h"

namespace hlofuzz {

namespace {

// In a fuzzer's tape, roughly.
constexpr int kChoicesOfPolicy = 64;
constexpr int kChoicesPerInstruction = 16;
// Of the inputs that a fuzzer is handed.
constexpr int kSmallSize = 8;
constexpr int kLargeSize = 120;
constexpr int kProgramSize = 24;

}  // namespace

absl::string_view Property::component() const {
  const absl::string_view text = name;
  return text.substr(0, text.find('-'));
}

const Component& Property::owner() const {
  static const auto& none = *new Component();
  return registered_with != nullptr ? *registered_with : none;
}

std::string Property::fuzzers_program() const {
  return own_fuzzers_program != nullptr ? own_fuzzers_program
                                        : owner().fuzzers_program;
}

Case DeriveCase(const Property& property, Module module, bool decorate,
                Sampler& sampler) {
  if (property.draw != nullptr)
    return property.draw(property, &module, !decorate, sampler);
  Case test_case = {std::move(module)};
  if (decorate) Decorate(test_case.module, sampler, property.needs_domains);
  property.add_steps(test_case, sampler);
  return test_case;
}

Case GenerateCase(const Property& property, Sampler& sampler) {
  if (property.draw != nullptr)
    return property.draw(property, nullptr, false, sampler);
  if (property.generate != nullptr) return property.generate(sampler);
  return DeriveCase(property, GenerateModule(sampler), /*decorate=*/true,
                    sampler);
}

Case DecodeCase(const Property& property, absl::string_view input) {
  if (property.mutate != nullptr) {
    return {.document =
                Document{std::string(input),
                         property.schema ? property.schema() : nullptr}};
  }
  Choices choices = DecodeChoices(input);
  const int most =
      (std::ssize(choices) - kChoicesOfPolicy) / kChoicesPerInstruction;
  Sampler sampler((Tape(std::move(choices))));
  // A fuzzer prefers short inputs, so they must be the quick ones.
  sampler.LimitSizes(std::max(most, 2));
  return GenerateCase(property, sampler);
}

std::string GenerateInput(const Property& property, Sampler& sampler) {
  sampler.LimitSizes(kSmallSize);
  if (property.mutate != nullptr) {
    return GenerateCase(property, sampler).document->bytes;
  }
  const int size =
      property.owner().runs_programs
          ? kProgramSize
          : sampler.Between(1, sampler.Chance(1) ? kLargeSize : kSmallSize);
  Choices choices(kChoicesOfPolicy + size * kChoicesPerInstruction);
  for (uint32_t& choice : choices) choice = sampler.Draw(1 << 16);
  return EncodeChoices(choices);
}

}  // namespace hlofuzz
