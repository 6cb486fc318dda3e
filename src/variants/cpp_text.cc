#include "variants/cpp_text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace hlofuzz {
namespace {

void Blank(std::string& code, size_t begin, size_t end) {
  for (size_t i = begin; i < std::min(end, code.size()); ++i) {
    if (code[i] != '\n') code[i] = ' ';
  }
}

void BlankCommentsAndLiterals(std::string& code) {
  for (size_t i = 0; i < code.size(); ++i) {
    const absl::string_view rest = absl::string_view(code).substr(i);
    const bool separates_digits = i > 0 && absl::ascii_isdigit(code[i - 1]);
    if (absl::StartsWith(rest, "//") || rest[0] == '#') {
      Blank(code, i, code.find('\n', i));
    } else if (absl::StartsWith(rest, "/*")) {
      Blank(code, i, std::min(code.find("*/", i), code.size()) + 2);
    } else if (rest[0] == '"' || (rest[0] == '\'' && !separates_digits)) {
      size_t end = i + 1;
      while (end < code.size() && code[end] != code[i])
        end += code[end] == '\\' ? 2 : 1;
      Blank(code, i + 1, end);
      i = end;
    }
  }
}

// A body is the first pair of braces after a list of parameters.
void BlankDeclarations(std::string& code) {
  size_t blank_from = 0;
  bool after_parameters = false;
  for (size_t i = 0; i < code.size(); ++i) {
    if (code[i] == '(') {
      i = FindOutsideBrackets(code, i + 1, "");
      after_parameters = true;
    } else if (code[i] == ';') {
      after_parameters = false;
    } else if (code[i] == '{' && std::exchange(after_parameters, false)) {
      Blank(code, blank_from, i);
      i = FindOutsideBrackets(code, i + 1, "");
      blank_from = i + 1;
    }
  }
  Blank(code, blank_from, code.size());
}

void BlankMessages(std::string& code) {
  for (const char* logging : {" VLOG(", " XLA_VLOG_LINES("}) {
    for (size_t i = code.find(logging); i != std::string::npos;
         i = code.find(logging, i)) {
      Blank(code, i, FindOutsideBrackets(code, i, ";") + 1);
    }
  }
  for (size_t i = code.find("CHECK"); i != std::string::npos;
       i = code.find("CHECK", i + 1)) {
    const size_t message = FindOutsideBrackets(code, i, "<;");
    Blank(code, message, FindOutsideBrackets(code, message, ";"));
  }
}

}  // namespace

std::string WorkingCode(absl::string_view source) {
  std::string code(source);
  BlankCommentsAndLiterals(code);
  BlankDeclarations(code);
  BlankMessages(code);
  return code;
}

size_t FindOutsideBrackets(absl::string_view code, size_t start,
                           absl::string_view stops) {
  int depth = 0;
  for (size_t i = start; i < code.size(); ++i) {
    if (depth == 0 && absl::StrContains(stops, code[i])) return i;
    if (absl::StrContains("([{", code[i])) ++depth;
    if (absl::StrContains(")]}", code[i]) && depth-- == 0) return i;
  }
  return code.size();
}

int LineAt(absl::string_view text, size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

}  // namespace hlofuzz
