// A subject's passes.

#ifndef HLOFUZZ_SUBJECT_PASSES_H_
#define HLOFUZZ_SUBJECT_PASSES_H_

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compat/old_names.h"
#include "hlo/evaluation.h"
#include "hlo/module.h"

namespace hlofuzz {

// A subject's own copy of a module, which passes change.
class Program {
 public:
  virtual ~Program() = default;

  virtual std::unique_ptr<Program> Clone() const = 0;
  // Gives what the pass says: whether it changed anything.
  virtual absl::StatusOr<bool> Run(const std::string& pass) = 0;
  virtual absl::Status Verify() = 0;
  // HLO text, with every constant.
  virtual std::string Print() const = 0;
  // The shapes of the entry's parameters and result, without layouts.
  virtual std::string Signature() const = 0;
  // `arguments` has the arrays of all parameters. It gives ResourceExhausted
  // after about `most_work` elements, and any other error for an operation
  // that the evaluator lacks. `watcher` may be null.
  virtual absl::StatusOr<Evaluation> Evaluate(absl::Span<const Array> arguments,
                                              int64_t most_work,
                                              const Watcher& watcher) const = 0;
};

class Passes {
 public:
  virtual ~Passes() = default;
  // An error if the subject's parser or verifier refuses it.
  virtual absl::StatusOr<std::unique_ptr<Program>> Load(
      const Module& module) const = 0;
};

struct PassInfo {
  std::string name;
  // A generator feature of the group "programs" that it needs, or none.
  std::string focus = {};
  // For a pass that the program has registered: what its adapter makes it from.
  std::any factory = {};

  bool is_users() const { return factory.has_value(); }
};

// XLA's passes, also in a build without it, and then those that the program
// has registered.
std::vector<PassInfo>& KnownPasses();

// The pass that is another program, from HLO text to HLO text.
inline constexpr char kCommandPass[] = "command";
using TextPass = std::function<absl::StatusOr<std::string>(absl::string_view)>;

// A subject gains this capability when the user names a command.
struct CommandPass {
  TextPass run;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_PASSES_H_
