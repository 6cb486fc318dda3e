// A pass keeps the values of a program, and of its effects, wherever the
// program has one meaning and rounding doesn't decide them.

#ifndef HLOFUZZ_PROPERTIES_CHECKS_VALUES_H_
#define HLOFUZZ_PROPERTIES_CHECKS_VALUES_H_

#include "properties/property.h"
#include "subject/passes.h"

namespace hlofuzz {

inline constexpr Rule kWrongValue = {
    "wrong-value", "a pass keeps the values that a program gives"};
inline constexpr Rule kChangesEffects = {
    "changes-side-effects", "a pass keeps a program's side effects"};

inline constexpr Rule kReordersEffects = {
    "reorders-side-effects", "a pass keeps the order of side effects"};

// A program, and its graph, which is read only if it is needed.
class Version {
 public:
  explicit Version(std::unique_ptr<Program> program)
      : program_(std::move(program)), text_(program_->Print()) {}

  const Program& program() const { return *program_; }
  const std::string& text() const { return text_; }
  // Null if hlofuzz cannot read the text.
  const Module* graph();

 private:
  std::unique_ptr<Program> program_;
  std::string text_;
  std::optional<absl::StatusOr<Module>> graph_;
};

// Reads what XLA prints, where a negative zero is "-0".
absl::StatusOr<Module> ReadPrinted(absl::string_view text,
                                   absl::string_view source);

// Unimplemented if one of the two cannot be evaluated, whatever the arguments.
Outcome CompareValues(Version& before, Version& after,
                      absl::Span<const Array> arguments);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_CHECKS_VALUES_H_
