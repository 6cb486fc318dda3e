#include "properties/property.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "generators/modules.h"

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

Failure::Failure(const Rule& broken, std::string expected_result,
                 const absl::Status& error)
    : Failure(broken, std::move(expected_result), OneLine(error.ToString())) {
  site = SiteOfCheck(error.message());
  if (site.empty()) site = absl::StatusCodeToString(error.code());
}

absl::string_view Property::component() const {
  const absl::string_view text = name;
  return text.substr(0, text.find('-'));
}

Case DeriveCase(const Property& property, Module module, bool decorate,
                Dice& dice) {
  if (property.draw != nullptr)
    return property.draw(property, &module, !decorate, dice);
  Case test_case = {std::move(module)};
  if (decorate) Decorate(test_case.module, dice, property.needs_domains);
  property.add_steps(test_case, dice);
  return test_case;
}

Case GenerateCase(const Property& property, Dice& dice) {
  if (property.draw != nullptr)
    return property.draw(property, nullptr, false, dice);
  if (property.generate != nullptr) return property.generate(dice);
  return DeriveCase(property, GenerateModule(dice), /*decorate=*/true, dice);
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
  Dice dice((Tape(std::move(choices))));
  // A fuzzer prefers short inputs, so they must be the quick ones.
  dice.LimitSizes(std::max(most, 2));
  return GenerateCase(property, dice);
}

std::string GenerateInput(const Property& property, Dice& dice) {
  dice.LimitSizes(kSmallSize);
  if (property.mutate != nullptr) {
    return GenerateCase(property, dice).document->bytes;
  }
  const int size =
      property.tests_passes()
          ? kProgramSize
          : dice.Between(1, dice.Chance(1) ? kLargeSize : kSmallSize);
  Choices choices(kChoicesOfPolicy + size * kChoicesPerInstruction);
  for (uint32_t& choice : choices) choice = dice.Draw(1 << 16);
  return EncodeChoices(choices);
}

// The two forms are "RET_CHECK failure (dir/file.cc:12) condition names" and
// "F dir/file.cc:12] Check failed: condition names". Nothing marks where the
// condition ends, and line numbers move when a file is patched.
std::string SiteOfCheck(absl::string_view message) {
  for (absl::string_view line : absl::StrSplit(message, '\n')) {
    size_t end = line.find("] Check failed: ");
    size_t condition = end + 16;
    if (const size_t start = line.find("RET_CHECK failure (");
        end == absl::string_view::npos && start != absl::string_view::npos) {
      end = line.find(") ", start);
      condition = end + 2;
    }
    if (end == absl::string_view::npos) continue;
    absl::string_view file = line.substr(0, line.rfind(':', end));
    file.remove_prefix(file.find_last_of("/ (") + 1);
    line.remove_prefix(condition);
    return absl::StrCat(file, " ", line.substr(0, line.find(' ')));
  }
  return "";
}

}  // namespace hlofuzz
