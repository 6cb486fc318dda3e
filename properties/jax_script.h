// A Python script that shows a finding with JAX alone. It exits 1 while the
// defect is there.

#ifndef HLOFUZZ_PROPERTIES_JAX_SCRIPT_H_
#define HLOFUZZ_PROPERTIES_JAX_SCRIPT_H_

#include <set>
#include <string>

#include "properties/outcome.h"

namespace hlofuzz {

class Subject;

class JaxScript {
 public:
  JaxScript(const Case& test_case, const Failure& failure, std::string device)
      : test_case(test_case), failure(failure), device(std::move(device)) {}

  // A whole line, such as "import jax".
  void Import(std::string line) { imports_.insert(std::move(line)); }
  // Lines at the top level.
  void Add(absl::string_view lines) { absl::StrAppend(&body_, lines, "\n"); }
  // Defines `hlo`, jaxlib's module of that name.
  void ImportHlo();
  // For a body that crashes, hangs or raises while the defect is there.
  void EndWithAnswer(absl::string_view answer);

  // `summary` is one sentence.
  std::string Write(absl::string_view summary) const;

  const Case& test_case;
  const Failure& failure;
  const std::string device;
  // The one that it was found on, if that is at hand.
  const Subject* subject = nullptr;

 private:
  std::set<std::string> imports_;
  std::string body_;
};

// Python literals. Whatever the text is, it stays text.
std::string AsPythonString(absl::string_view text);
std::string AsPythonBytes(absl::string_view bytes);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_JAX_SCRIPT_H_
