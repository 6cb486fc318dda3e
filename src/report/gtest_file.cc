#include "report/gtest_file.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "properties/test_body.h"
#include "subject/builtin.h"
#include "subject/origin.h"

namespace hlofuzz {
namespace {

std::string CamelCase(absl::string_view id) {
  std::string name;
  bool starts_word = true;
  for (char c : id) {
    if (absl::ascii_isalnum(c))
      name += starts_word ? absl::ascii_toupper(c) : c;
    starts_word = !absl::ascii_isalnum(c);
  }
  return name;
}

// A backslash at its end would take the next line in.
std::string Comment(absl::string_view label, absl::string_view text) {
  return absl::StrCat("// ", label,
                      absl::StrReplaceAll(OneLine(text, 200), {{"\\", "/"}}),
                      "\n");
}

}  // namespace

absl::Status GtestFile::Add(const std::string& id,
                            const Reproducer& reproducer) {
  const Subject* subject = FindSubject(BuiltinSubjects(), reproducer.subject);
  if (subject == nullptr || !Offers<XlaLibrary>(*subject))
    return Invalid("it is a finding on ", reproducer.subject,
                   ", and not on xla");
  const Property* property = FindProperty(reproducer.property);
  if (property == nullptr || property->write_test == nullptr)
    return Invalid(reproducer.property, " tests no part of XLA's own API");
  TestBody body(reproducer.test_case, reproducer.failure);
  HLOFUZZ_RETURN_IF_ERROR(property->write_test(body));

  includes_.insert(body.includes().begin(), body.includes().end());
  for (const TestHelper* helper : body.helpers()) {
    if (std::ranges::count(helpers_, helper) == 0) helpers_.push_back(helper);
  }
  const Failure& failure = reproducer.failure;
  absl::StrAppend(&tests_, Comment("Rule: ", failure.statement),
                  Comment("Expected: ", failure.expected),
                  Comment("Actual: ", failure.actual),
                  reproducer.needs_sanitizers
                      ? "// It may take ASan and UBSan to show this.\n"
                      : "",
                  "TEST(HlofuzzTest, ", CamelCase(id), ") {\n", body.text(),
                  "}\n\n");
  return absl::OkStatus();
}

std::string GtestFile::Write() const {
  std::string out =
      "// Written by hlofuzz.\n\n#include <map>\n#include <memory>\n#include "
      "<set>\n#include <sstream>\n"
      "#include <string>\n#include <vector>\n\n#include <gtest/gtest.h>\n";
  for (const std::string& include : includes_)
    absl::StrAppend(&out, "#include \"", include, "\"\n");
  out += "\nnamespace xla {\nnamespace {\n";
  for (const TestHelper* helper : helpers_) out += helper->code;
  return absl::StrCat(out, "\n", tests_,
                      "}  // namespace\n}  // namespace xla\n");
}

}  // namespace hlofuzz
