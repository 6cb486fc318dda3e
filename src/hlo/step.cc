#include "hlo/step.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/registry.h"
#include "base/status.h"
#include "base/text.h"

namespace hlofuzz {
namespace {

std::map<Verb, VerbInfo>& Verbs() {
  using enum Verb;
  static auto& verbs = *new std::map<Verb, VerbInfo>{
      {kAdd, {"add", " C: I = W(*)"}},
      {kAddCaller, {"add-caller", " C: I = W C(*)"}},
      {kRemove, {"remove", " I"}},
      {kSetOperand, {"set-operand", " I W = I"}},
      {kAddControl, {"add-control", " I -> I"}},
      {kRemoveControl, {"remove-control", " I -> I"}},
      {kSetRoot, {"set-root", " I"}},
      {kAddComputation, {"add-computation", " C(I)"}},
      {kRemoveComputation, {"remove-computation", " C"}},
      {kUpdate, {"update"}},
      {kCleanUp, {"clean-up"}},
      {kOnlyThread, {"only-thread", " W"}}};
  return verbs;
}

absl::string_view PatternOf(Verb verb) { return InfoOf(verb).pattern; }

bool IsSlot(char c) { return c == 'I' || c == 'C' || c == 'W'; }

}  // namespace

bool DefineVerb(const VerbInfo& info) {
  const auto verb = static_cast<Verb>(VerbCode(info.name));
  if (std::ranges::any_of(Verbs(), [&](const auto& other) {
        return other.first == verb ||
               absl::string_view(other.second.name) == info.name;
      })) {
    DieOfMisuse(absl::StrCat("two steps are named ", info.name));
  }
  return Verbs().emplace(verb, info).second;
}

const VerbInfo& InfoOf(Verb verb) { return Verbs().at(verb); }

Argument Step::TypeOf(size_t index) const {
  for (char c : PatternOf(verb)) {
    if (!IsSlot(c) || index-- > 0) continue;
    if (c == 'C') return Argument::kComputation;
    if (c == 'W') return Argument::kWord;
    break;
  }
  return Argument::kInstruction;
}

size_t Step::ListStart() const {
  return std::ranges::count_if(PatternOf(verb), IsSlot);
}

std::string WriteStep(const Step& step) {
  std::string text(InfoOf(step.verb).name);
  auto next = step.arguments.begin();
  for (char c : PatternOf(step.verb)) {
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
  for (const auto& [verb, spelling] : Verbs()) {
    if (words.empty() || words[0] != spelling.name) continue;
    Step step = {verb, {words.begin() + 1, words.end()}};
    const bool has_list = PatternOf(verb).find('*') != absl::string_view::npos;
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
  const auto shapes = ArgumentShapes(module[parameter].shape);
  return shapes && std::ranges::equal(*shapes, found->second, {}, {},
                                      &Array::shape)
             ? &found->second
             : nullptr;
}

bool Case::Has(Verb verb) const {
  return std::ranges::count(steps, verb, &Step::verb) > 0;
}

constexpr size_t kBytesPerInstruction = 64;

int64_t WeightOf(const Module& module) {
  size_t bytes = 0;
  for (const Instruction& instruction : module.instructions) {
    size_t own = instruction.shape.size() + instruction.literal.size() +
                 instruction.unknown_fields.size();
    for (const Attribute& attribute : instruction.attributes)
      own += attribute.value.size();
    // An ordinary line counts once, whatever its length.
    if (own > 16 * kBytesPerInstruction) bytes += own;
  }
  return module.instructions.size() + bytes / kBytesPerInstruction;
}

int64_t Case::Size() const {
  if (document) return document->bytes.size() / kBytesPerInstruction;
  size_t bytes = 0;
  for (const auto& [name, arrays] : arguments) {
    for (const Array& array : arrays) bytes += 8 * array.elements.size();
  }
  return WeightOf(module) + bytes / kBytesPerInstruction;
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
