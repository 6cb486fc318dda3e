// A pass keeps the values of a program, and of its effects, as the reference
// interpreter gives them.

#ifndef HLOFUZZ_PROPERTIES_PASSES_VALUES_H_
#define HLOFUZZ_PROPERTIES_PASSES_VALUES_H_

#include "properties/programs/stages.h"  // Earlier releases declared some here.
#include "properties/property.h"
#include "subject/passes.h"

namespace hlofuzz {

inline constexpr Rule kWrongValue = {
    "wrong-value", "a pass keeps the values that a program gives"};
inline constexpr Rule kChangesEffects = {
    "changes-side-effects", "a pass keeps a program's side effects"};

inline constexpr Rule kReordersEffects = {
    "reorders-side-effects", "a pass keeps the order of side effects"};

inline constexpr char kUnreadablePrint[] =
    "hlofuzz cannot read what the subject prints";

// A program, and its graph, which is read only if it is needed.
class Version {
 public:
  explicit Version(std::unique_ptr<Program> program)
      : program_(std::move(program)), text_(program_->Print()) {}

  const Program& program() const { return *program_; }
  const std::string& text() const { return text_; }
  // Null if hlofuzz cannot read the text.
  const Module* graph();
  absl::Status why_unread() {
    return graph() != nullptr ? absl::OkStatus() : graph_.status();
  }

 private:
  std::unique_ptr<Program> program_;
  std::string text_;
  bool is_read_ = false;
  absl::StatusOr<Module> graph_;
};

// A Skip if they cannot be compared on these arguments, and InvalidArgument if
// `after` alone has wrong shapes or attributes.
Outcome CompareValues(Version& before, Version& after,
                      absl::Span<const Array> arguments);
// It adds the interpreter's steps. A back end's pass may count on the order in
// which that back end reduces.
Outcome CompareValues(Version& before, Version& after,
                      absl::Span<const Array> arguments, double& steps,
                      bool is_of_back_end = false);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PASSES_VALUES_H_
