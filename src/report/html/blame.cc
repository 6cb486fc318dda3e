#include "report/html/blame.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "hlo/text/format.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {
namespace {

using NameSet = std::set<std::string>;

// Reduction names an instruction "a", as in "a is removed" but not "a
// schedule".
bool IsArticle(absl::string_view word, absl::string_view rest) {
  if (word != "a" || !absl::ConsumePrefix(&rest, " ")) return false;
  const absl::string_view next = Scanner(rest).Word();
  return !next.empty() &&
         !IsOneOf(next, {"after", "and", "are", "at", "before", "comes", "has",
                         "in", "is", "reaches", "uses"});
}

void AddMentions(absl::string_view text, NameSet& words) {
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start; end < text.size() && IsWordCharacter(text[end]);) ++end;
    const absl::string_view word =
        absl::StripSuffix(text.substr(start, end - start), ".");
    if (!IsArticle(word, text.substr(end))) words.emplace(word);
  }
}

NameSet NamedByFailure(const Case& test_case, const Failure& failure) {
  NameSet words;
  AddMentions(failure.expected, words);
  AddMentions(failure.actual, words);
  NameSet names;
  for (const Instruction& instruction : test_case.module.instructions) {
    if (words.contains(instruction.name)) names.insert(instruction.name);
  }
  for (const Step& step : test_case.steps) {
    if (InfoOf(step.verb).lists_all) continue;
    for (size_t i = 0; i < step.arguments.size(); ++i) {
      if (step.TypeOf(i) == Argument::kInstruction)
        names.insert(step.arguments[i]);
    }
  }
  return names;
}

NameSet ChangedWithoutTrigger(const Case& test_case,
                              const KnownDefect& defect) {
  const std::optional<Case> without = defect.WithoutTrigger(test_case);
  if (!without || without->document) return {};
  NameSet kept;
  for (InstructionId id = 0; id < without->module.instructions.size(); ++id) {
    if (without->module.HasInstruction(id))
      kept.insert(WriteInstruction(without->module, id));
  }
  NameSet names;
  for (InstructionId id = 0; id < test_case.module.instructions.size(); ++id) {
    if (!kept.contains(WriteInstruction(test_case.module, id)))
      names.insert(test_case.module[id].name);
  }
  return names;
}

}  // namespace

std::set<std::string> BlamedNames(const Case& test_case, const Failure& failure,
                                  const KnownDefect* defect) {
  NameSet names = NamedByFailure(test_case, failure);
  if (defect != nullptr) names.merge(ChangedWithoutTrigger(test_case, *defect));
  if (!names.empty()) return names;
  const NameSet rewritten = absl::StrSplit(failure.rewritten, ' ');
  const Module& module = test_case.module;
  for (const Instruction& instruction : module.instructions) {
    if (rewritten.contains(instruction.opcode)) names.insert(instruction.name);
  }
  // A wrong value shows there.
  if (names.empty() && !test_case.arguments.empty())
    names.insert(module[module.computations[module.entry].root].name);
  return names;
}

}  // namespace hlofuzz
