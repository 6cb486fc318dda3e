#include "properties/jax_script.h"

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "properties/deaths.h"

namespace hlofuzz {

namespace {

constexpr char kInChild[] =
    R"(# The work is done in a child, since it may not come back.
if sys.argv[1:] != ["child"]:
    try:
        status = subprocess.run([sys.executable, __file__, "child"], timeout=60).returncode
    except subprocess.TimeoutExpired:
        status = "none, after a minute"
    print("got:   exit status", status)
    print("right: exit status 0")
    sys.exit(status != 0)

)";

// Python's \x takes two digits and no more, unlike C's.
std::string Escaped(absl::string_view bytes) {
  std::string text;
  for (const char c : bytes) {
    if (c == '\\' || c == '"') text += '\\';
    text += absl::ascii_isprint(c) || c == '\n'
                ? std::string(1, c)
                : absl::StrFormat("\\x%02x", static_cast<unsigned char>(c));
  }
  return text;
}

}  // namespace

std::string AsPythonBytes(absl::string_view bytes) {
  return absl::StrContains(bytes, '\n')
             ? absl::StrCat("b\"\"\"\\\n", Escaped(bytes), "\"\"\"")
             : absl::StrCat("b\"", Escaped(bytes), "\"");
}

std::string AsPythonString(absl::string_view text) {
  const std::string bytes = AsPythonBytes(text);
  return std::ranges::all_of(text, absl::ascii_isascii) ? bytes.substr(1)
                                                        : bytes + ".decode()";
}

void JaxScript::ImportHlo() {
  Import("from jaxlib import _jax, xla_client");
  Add("hlo = getattr(xla_client, \"hlo\", _jax)");
}

void JaxScript::EndWithAnswer(absl::string_view answer) {
  Import("import subprocess");
  Import("import sys");
  body_ = kInChild + body_;
  Add(absl::StrCat("print(", AsPythonString(answer), ")"));
}

std::string JaxScript::Write(absl::string_view summary) const {
  std::vector<std::string> imports(imports_.begin(), imports_.end());
  std::ranges::stable_partition(
      imports, [](const std::string& line) { return line[0] == 'i'; });
  // On the first two lines, "coding:" would choose the file's encoding.
  return absl::StrCat("#!/usr/bin/env python3\n#\n# ", OneLine(summary), "\n\n",
                      absl::StrJoin(imports, "\n"), "\n\n", body_);
}

}  // namespace hlofuzz
