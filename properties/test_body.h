// The statements of one exported test.

#ifndef HLOFUZZ_PROPERTIES_TEST_BODY_H_
#define HLOFUZZ_PROPERTIES_TEST_BODY_H_

#include <set>
#include <string>
#include <vector>

#include "absl/strings/substitute.h"
#include "compat/old_members.h"
#include "hlo/editor.h"
#include "properties/outcome.h"

namespace hlofuzz {

// Code that tests share.
struct TestHelper {
  const char* code;
};
// bool HasPath(from, to), by a plain search.
extern const TestHelper kHasPathHelper;

// A C++ literal of any bytes.
std::string StringLiteral(absl::string_view text);
// An expression for a string of many lines.
std::string TextLiteral(absl::string_view text);

class TestBody {
 public:
  TestBody(const Case& test_case, const Failure& failure)
      : case_(test_case), failure_(failure), editor_(test_case.module) {}
  HLOFUZZ_OLD_TEST_BODY_MEMBERS

  const Case& test_case() const { return case_; }
  // With the edits so far.
  const Editor& editor() const { return editor_; }

  bool Broke(absl::string_view rule) const { return failure_.rule == rule; }
  const std::string& actual() const { return failure_.actual; }
  // Whether the test needs the checks of one of these rules. Any call could be
  // the one that crashes.
  bool Checks(std::initializer_list<absl::string_view> rules) const;

  // Adds lines of code, with the arguments in place of $0, $1 and so on.
  template <typename... Arguments>
  void Say(absl::string_view code, const Arguments&... arguments) {
    Indent(absl::Substitute(code, arguments...));
  }
  void Include(const char* header) { includes_.insert(header); }
  void Use(const TestHelper& helper) { helpers_.push_back(&helper); }

  // Declares `module`, which the rest refer to.
  void ParseModule(bool scheduled = false);
  absl::StatusOr<Edit> MakeEdit(const Step& step);
  // Expressions.
  std::string Get(absl::string_view instruction);
  std::string GetAll(absl::Span<const std::string> instructions);
  std::string GetComputation(absl::string_view name) const;
  std::string ChosenThreads() const;

  const std::string& text() const { return text_; }
  const std::set<std::string>& includes() const { return includes_; }
  const std::vector<const TestHelper*>& helpers() const { return helpers_; }

 private:
  void Indent(absl::string_view code);
  std::string Creation(const Step& step, const Instruction& added);

  const Case& case_;
  const Failure& failure_;
  std::string old_property_;
  Editor editor_;
  std::string text_;
  std::set<std::string> includes_;
  std::vector<const TestHelper*> helpers_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_TEST_BODY_H_
