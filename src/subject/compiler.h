// A subject's whole compiler, from a program to its results.

#ifndef HLOFUZZ_SUBJECT_COMPILER_H_
#define HLOFUZZ_SUBJECT_COMPILER_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/array.h"
#include "hlo/module.h"

namespace hlofuzz {

// The stages that aren't passes: those before the first, and after the last.
inline constexpr char kImportStage[] = "stablehlo-to-hlo";
inline constexpr char kCodegenStage[] = "codegen";

// Arrays are numbered with tuples flattened.
struct CompileOptions {
  // XLA's, with their values as in XLA_FLAGS.
  std::map<std::string, std::string> flags;
  // From minor to major.
  std::map<int, Dimensions> argument_layouts;
  std::map<int, Dimensions> result_layouts;
  // The result that takes the place of an argument, or -1 for any.
  std::map<int, int> donated;
};

struct Call {
  std::vector<Array> results;
  // Those that weren't donated, and are no longer what they were.
  std::vector<int> changed_arguments;
};

// The module at one point of a compilation.
struct Snapshot {
  // The stage that has made it, and the one that comes next.
  std::string after;
  std::string before;
  std::string text;
};

// A program that a compiler has taken in. Its functions give a Skip if the
// subject lacks a flag, and otherwise the subject's own status.
class Traced {
 public:
  virtual ~Traced() = default;
  // As far as the compiler gets, even if it dies: after each pass, or only
  // after those that change the module.
  virtual absl::StatusOr<std::vector<Snapshot>> Trace(
      bool every_pass) const = 0;
};

class Compilation : public Traced {
 public:
  // Two calls for each set of arguments.
  virtual absl::StatusOr<std::vector<Call>> Run(
      absl::Span<const std::vector<Array>> argument_sets) const = 0;
  // HLO text, as the passes leave it.
  virtual absl::StatusOr<std::string> Optimize() const = 0;
};

class Compiler {
 public:
  virtual ~Compiler() = default;
  // A Skip if no front end could send it the module.
  virtual absl::StatusOr<std::unique_ptr<Compilation>> Take(
      const Module& module, const CompileOptions& options) const = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_COMPILER_H_
