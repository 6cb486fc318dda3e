#include "hlo/step.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"

namespace hlofuzz {
namespace {

struct Spelling {
  absl::string_view name;
  // I is an instruction, C a computation, W a word, * a list of instructions.
  absl::string_view pattern;
};

// In the order of Verb.
constexpr Spelling kSpellings[] = {
    {"add", " C: I = W(*)"},
    {"add-caller", " C: I = W C(*)"},
    {"remove", " I"},
    {"set-operand", " I W = I"},
    {"add-control", " I -> I"},
    {"remove-control", " I -> I"},
    {"set-root", " I"},
    {"add-computation", " C(I)"},
    {"remove-computation", " C"},
    {"update", ""},
    {"clean-up", ""},
    {"sample", " W"},
    {"start-empty", ""},
    {"set-reachable", " I -> I"},
    {"union", " I = (*)"},
    {"fast-union", " I = (*)"},
    {"fast-union-by-index", " I = (*)"},
    {"replace", " I -> I"},
    {"schedule", " C: (*)"},
    {"unschedule", " C"},
    {"domain-kind", " W"},
    {"fail-normalizer", " W"},
    {"remove-exits", " I"},
    {"renumber", " W"},
    {"number-names", ""},
    {"break-text", " I: W"},
    {"use-builder", ""},
    {"import", " W"},
    {"only-thread", " W"},
    {"pass", " W"},
    {"draw-arguments", " W W"},
    {"stop", ""},
};
static_assert(std::size(kSpellings) == static_cast<size_t>(Verb::kStop) + 1);

const Spelling& SpellingOf(Verb verb) {
  return kSpellings[static_cast<int>(verb)];
}

bool IsSlot(char c) { return c == 'I' || c == 'C' || c == 'W'; }

}  // namespace

Argument Step::TypeOf(size_t index) const {
  for (char c : SpellingOf(verb).pattern) {
    if (!IsSlot(c) || index-- > 0) continue;
    if (c == 'C') return Argument::kComputation;
    if (c == 'W') return Argument::kWord;
    break;
  }
  return Argument::kInstruction;
}

size_t Step::ListStart() const {
  return std::ranges::count_if(SpellingOf(verb).pattern, IsSlot);
}

std::string WriteStep(const Step& step) {
  std::string text(SpellingOf(step.verb).name);
  auto next = step.arguments.begin();
  for (char c : SpellingOf(step.verb).pattern) {
    if (c == '*') {
      text += absl::StrJoin(next, step.arguments.end(), ", ");
    } else if (IsSlot(c)) {
      text += *next++;
    } else {
      text += c;
    }
  }
  return text;
}

absl::StatusOr<Step> ReadStep(absl::string_view text) {
  const std::vector<std::string> words = absl::StrSplit(
      text, absl::ByAnyChar(" \t:=(),"),
      [](absl::string_view word) { return !word.empty() && word != "->"; });
  for (const Spelling& spelling : kSpellings) {
    if (words.empty() || words[0] != spelling.name) continue;
    Step step = {static_cast<Verb>(&spelling - kSpellings),
                 {words.begin() + 1, words.end()}};
    const bool has_list = spelling.pattern.find('*') != absl::string_view::npos;
    if (step.arguments.size() == step.ListStart() ||
        (has_list && step.arguments.size() > step.ListStart())) {
      return step;
    }
    return Invalid("expected '", spelling.name, spelling.pattern,
                   "' (I: instruction, C: computation, W: word), found '",
                   OneLine(text, 80), "'");
  }
  return Invalid("unknown edit '", OneLine(text, 80), "'");
}

absl::string_view Case::Setting(Verb verb, absl::string_view otherwise) const {
  for (const Step& step : steps) {
    if (step.verb == verb) otherwise = step.arguments[0];
  }
  return otherwise;
}

std::vector<std::string> Case::AllSettings(Verb verb) const {
  std::vector<std::string> settings;
  for (const Step& step : steps) {
    if (step.verb == verb) settings.push_back(step.arguments[0]);
  }
  return settings;
}

const std::vector<Array>* Case::ArgumentOf(InstructionId parameter) const {
  const auto found = arguments.find(module[parameter].name);
  if (found == arguments.end()) return nullptr;
  const auto shapes = ArraysOf(module[parameter].shape);
  return shapes && std::ranges::equal(*shapes, found->second, {}, {},
                                      &Array::shape)
             ? &found->second
             : nullptr;
}

bool Case::Has(Verb verb) const {
  return std::ranges::count(steps, verb, &Step::verb) > 0;
}

int64_t Case::Size() const {
  constexpr size_t kBytesPerInstruction = 64;
  return document ? document->bytes.size() / kBytesPerInstruction
                  : module.instructions.size();
}

int64_t Case::InstructionCount() const {
  if (document) return document->InstructionCount();
  return module.InstructionCount() +
         std::ranges::count_if(steps, [](const Step& step) {
           return step.verb == Verb::kAdd || step.verb == Verb::kAddCaller ||
                  step.verb == Verb::kAddComputation;
         });
}

}  // namespace hlofuzz
