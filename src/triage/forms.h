#ifndef HLOFUZZ_TRIAGE_FORMS_H_
#define HLOFUZZ_TRIAGE_FORMS_H_

#include <functional>
#include <string>
#include <vector>

#include "hlo/step.h"
#include "reduce/shrinks.h"

namespace hlofuzz {

// A user's file as a case, and the way to write such a case for their tools.
struct Form {
  Case test_case;
  std::function<absl::StatusOr<std::string>(const Case&)> write;
  std::vector<Shrink> shrinks = GraphShrinks();
};

// The ways to see a file, in the file's own format, those that reduce best
// first. Reading and writing may lose what a bug needs, so the last one is the
// bytes as they are.
std::vector<Form> FormsOf(const std::string& content, const std::string& path);

}  // namespace hlofuzz

#endif  // HLOFUZZ_TRIAGE_FORMS_H_
