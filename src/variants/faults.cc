#include "variants/faults.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/substitute.h"
#include "base/status.h"
#include "base/text.h"
#include "properties/component.h"
#include "variants/cpp_text.h"

namespace hlofuzz {
namespace {

struct Change {
  const char* kind;
  std::string text;
};

struct Swap {
  const char* kind;
  const char* from;
  const char* to;
};

// Blanks tell an operator from a template's bracket or a reference.
constexpr Swap kSwaps[] = {
    {"boundary", " < ", " <= "},
    {"boundary", " <= ", " < "},
    {"boundary", " > ", " >= "},
    {"boundary", " >= ", " > "},
    {"off-by-one", " + 1", " + 0"},
    {"off-by-one", " - 1", " - 0"},
    {"operator", " &&", " ||"},
    {"operator", " ||", " &&"},
    {"operator", " |= ", " = "},
    {"operator", " == ", " != "},
    {"operator", " != ", " == "},
    {"wrong-flag", "true", "false"},
    {"wrong-flag", "false", "true"},
    {"stop-early", "continue;", "break;"},
    {"wrong-side", "user_side", "operand_side"},
    {"wrong-side", "operand_side", "user_side"},
    {"wrong-side", "enter_domains.insert", "exit_domains.insert"},
    {"wrong-side", "exit_domains.insert", "enter_domains.insert"},
    {"wrong-edge", "control_predecessors()", "control_successors()"},
    {"wrong-edge", "control_successors()", "control_predecessors()"},
    {"all-threads", "(execution_threads)", "({})"},
};

// No small change of one place gives these.
constexpr Swap kTrackerMistakes[] = {
    {"load-depends-on-order", "if (found == indices_.end()) {",
     "if (found == indices_.end() || "
     "(std::ranges::none_of(computations_[0]->log(), [&](auto& o) { return &o "
     "== &operation; }) && "
     "callers_left_[found->second] == 0)) {"},
    {"load-accepts-self-call", "++callers_left_[found->second];",
     "if (std::ranges::none_of(computations_[found->second]->log(), [&](auto& "
     "o) { return &o == &operation; })) "
     "++callers_left_[found->second];"},
    {"append-accepts-self-call", "if (Reaches(pin.handle(), handle)) {",
     "if (pin.handle() != handle && Reaches(pin.handle(), handle)) {"},
    {"half-a-load", "HLOFUZZ_ASSIGN_OR_RETURN(const auto computations,",
     "if (auto copy = snapshot; !Renumbering(copy).Run().ok()) "
     "NewComputation(snapshot.entry().name()); "
     "HLOFUZZ_ASSIGN_OR_RETURN(const auto computations,"},
};

bool IsIdentifierCharacter(char c) {
  return absl::ascii_isalnum(c) || c == '_';
}

// As opposed to a declaration, which later code needs.
bool IsExpression(absl::string_view statement) {
  const auto name_end = std::ranges::find_if(
      statement, [](char c) { return !IsIdentifierCharacter(c) && c != ':'; });
  const absl::string_view name =
      statement.substr(0, name_end - statement.begin());
  if (IsOneOf(name, {"auto", "return"}) ||
      absl::EndsWith(name, "ASSIGN_OR_RETURN"))
    return false;
  return std::ranges::any_of(std::array{"(", "[", ".", "->", "++", "--", " =",
                                        " +=", " |=", " &="},
                             [&](const char* next) {
                               return absl::StartsWith(
                                   statement.substr(name.size()), next);
                             }) ||
         statement[0] == '*';
}

class Seeder {
 public:
  explicit Seeder(const SourceFile& source)
      : source_(source), working_code_(WorkingCode(source.text)) {}

  std::vector<Fault> Run() && {
    char before = ';';
    for (size_t i = 1; i < code_.size(); ++i) {
      if (IsAt(i, "if (")) SeedCondition(i + 4);
      if (IsAt(i, "for (") || IsAt(i, "while (")) SeedLoop(i);
      for (const Swap& swap : kSwaps) {
        if (IsAt(i, swap.from)) SeedSwap(i, swap);
      }
      if (absl::ascii_isspace(code_[i])) continue;
      if (absl::StrContains("{};", before) && StartsLine(i)) SeedStatement(i);
      before = code_[i];
    }
    return std::move(faults_);
  }

  // Replaces a part of the file with one of `changes`.
  const Fault& Add(size_t begin, size_t end,
                   const std::vector<Change>& changes) {
    const absl::string_view text = source_.text;
    const size_t line_start = text.rfind('\n', begin) + 1;
    const std::string line(absl::StripAsciiWhitespace(
        text.substr(line_start, text.find('\n', begin) - line_start)));
    const std::string place = line + changes[0].kind;
    const uint64_t hash = StableHash(place, repeats_[place]++) >> 16;
    const Change& change = changes[(hash >> 16) % changes.size()];
    // Later lines keep their numbers.
    const std::string breaks(
        std::max<int>(0, LineAt(text.substr(begin), end - begin) -
                             LineAt(change.text, SIZE_MAX)),
        '\n');
    return faults_.emplace_back(Fault{
        absl::StrFormat("%s-%s-%04x",
                        std::filesystem::path(source_.name).stem().string(),
                        change.kind, hash & 0xffff),
        change.kind,
        LineAt(text, begin),
        line,
        {source_.name, absl::StrCat(text.substr(0, begin), change.text, breaks,
                                    text.substr(end))}});
  }

 private:
  bool IsAt(size_t i, absl::string_view text) const {
    return absl::StartsWith(code_.substr(i), text) &&
           !(IsIdentifierCharacter(text[0]) &&
             IsIdentifierCharacter(code_[i - 1]));
  }
  bool StartsLine(size_t i) const {
    return code_[code_.find_last_not_of(' ', i - 1)] == '\n';
  }
  absl::string_view Original(size_t begin, size_t end) const {
    return absl::string_view(source_.text).substr(begin, end - begin);
  }

  void SeedSwap(size_t i, const Swap& swap) {
    const absl::string_view from = swap.from;
    // Turning a condition round says no more than fixing it does.
    if (i < condition_end_ && IsOneOf(from, {" == ", " != "})) return;
    if (absl::EndsWith(from, "1") &&
        IsIdentifierCharacter(code_[i + from.size()]))
      return;
    Add(i, i + from.size(), {{swap.kind, swap.to}});
  }

  void SeedCondition(size_t begin) {
    const size_t end = condition_end_ = FindOutsideBrackets(code_, begin, "");
    if (const size_t setup = FindOutsideBrackets(code_, begin, ";");
        setup < end)
      begin = setup + 1;
    const absl::string_view condition = Original(begin, end);
    Add(begin, end,
        {{"never", absl::StrCat("(", condition, ") && false")},
         {"always", absl::StrCat("(", condition, ") || true")}});
  }

  void SeedLoop(size_t begin) {
    const size_t open = code_.find('(', begin);
    const size_t end = FindOutsideBrackets(code_, open + 1, "") + 1;
    const absl::string_view head = Original(begin, end);
    // The body may or may not have braces, so the fault wraps the head.
    const auto stop_if = [&](absl::string_view setup,
                             absl::string_view condition) {
      return absl::Substitute(
          "if (long turn = 0$0; true) $1 if ($2) break; else", setup, head,
          condition);
    };
    std::vector<Change> changes = {{"one-turn", stop_if("", "++turn > 1")},
                                   {"eight-turns", stop_if("", "++turn > 8")}};
    const size_t colon = code_.find(" :", open);
    if (colon < end && FindOutsideBrackets(code_, open + 1, ";") == end - 1) {
      const absl::string_view range = Original(colon + 2, end - 1);
      changes.push_back({"no-turn", stop_if("", "true")});
      if (std::ranges::any_of(std::array{"nstruction", "ids()", "order"},
                              [&](const char* word) {
                                return absl::StrContains(range, word);
                              })) {
        changes.push_back(
            {"short-at-64",
             stop_if(absl::StrCat(", turns = [](auto&& all) { long n = 0; for "
                                  "(auto&& each : all) ++n; return n; }(",
                                  range, ")"),
                     "++turn == 64 && turns == 64")});
      }
    }
    Add(begin, end, changes);
  }

  void SeedStatement(size_t begin) {
    const size_t end = FindOutsideBrackets(code_, begin, ";");
    const absl::string_view statement = code_.substr(begin, end - begin);
    // Reserving room changes no result.
    if (statement.empty() || !IsExpression(statement) ||
        absl::StrContains(statement, "eserve("))
      return;
    const absl::string_view name = statement.substr(0, statement.find('('));
    std::vector<Change> changes = {
        {absl::StrContains(name, "CHECK") ? "drop-check" : "drop", ""}};
    if (absl::EndsWith(name, "RETURN_IF_ERROR")) {
      changes.push_back(
          {"ignore-error",
           absl::StrCat(Original(begin + name.size(), end), ".IgnoreError()")});
    }
    Add(begin, end, changes);
  }

  const SourceFile& source_;
  const std::string working_code_;
  const absl::string_view code_ = working_code_;
  size_t condition_end_ = 0;
  std::map<std::string, uint64_t> repeats_;
  std::vector<Fault> faults_;
};

absl::Status AddTrackerMistakes(const SourceFile& tracker,
                                std::vector<Fault>& faults) {
  for (const auto& [kind, from, to] : kTrackerMistakes) {
    const size_t begin = tracker.text.find(from);
    if (begin == std::string::npos) {
      return absl::InternalError(absl::StrCat(
          tracker.name, " no longer has the place of the fault ", kind));
    }
    faults.push_back(
        Seeder(tracker).Add(begin, begin + std::strlen(from), {{kind, to}}));
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<Fault> SeedFaults(const SourceFile& source) {
  return Seeder(source).Run();
}

absl::StatusOr<std::vector<Fault>> ScoredFaults(const std::string& subject) {
  HLOFUZZ_ASSIGN_OR_RETURN(const Sources sources,
                           ReadComponentSources(subject));
  std::vector<Fault> faults;
  for (const SourceFile& source : sources) {
    const Component* component = ComponentOfFile(source);
    const int interval = SourceCodeOf(subject)->fault_interval *
                         (component == nullptr ? 1 : component->fault_interval);
    for (Fault& fault : SeedFaults(source)) {
      if ((StableHash(fault.id) >> 32) % interval == 0)
        faults.push_back(std::move(fault));
    }
    if (source.name == "native/computation_tracker.cc") {
      HLOFUZZ_RETURN_IF_ERROR(AddTrackerMistakes(source, faults));
    }
  }
  return faults;
}

}  // namespace hlofuzz
