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
  // Zero if the subject cannot say.
  virtual int64_t InstructionCount() const { return 0; }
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

inline constexpr char kLayoutPass[] = "layout-assignment";
// It puts into layouts that types below a byte are packed. Whatever heeds
// layouts counts on that.
inline constexpr char kPackingPass[] = "sub-byte-size-setter";
// The options of a pass that then heeds layouts.
inline constexpr char kLayoutSensitive[] = "layout-sensitive";

struct PassInfo {
  // Where real pipelines run it, which says what input it may count on. All but
  // kAnywhere and kLate get no fusions or control edges.
  enum class Place {
    kFirst,
    kEarly,  // Empty arrays have become constants.
    kAnywhere,
    kBeforeLayouts,  // Also, each computation has one caller.
    kAfterLayouts,
    kLate,
  };

  std::string name;
  // What it needs, with ", " between: generator features that its programs are
  // rich in, a place such as "early", and passes such as "after:dce".
  std::string focus = {};
  // For a pass that the program has registered: what its adapter makes it from.
  std::any factory = {};
  // The names of its other sets of options. Program::Run takes "PASS/NAME".
  std::vector<std::string> options = {};

  std::vector<std::string> Needs() const;
  Place place() const;
  bool TakesFusions() const {
    return place() == Place::kAnywhere || place() == Place::kLate ||
           name == kPackingPass;
  }
  // The passes that must run before it, in order.
  std::vector<std::string> Prerequisites() const;

  bool is_users() const { return factory.has_value(); }
};

// XLA's passes, also in a build without it, and then those that the program
// has registered.
std::vector<PassInfo>& KnownPasses();
// Null if there is none of that name.
const PassInfo* FindPass(absl::string_view name);

// The pass that is another program, from HLO text to HLO text.
inline constexpr char kCommandPass[] = "command";
using TextPass = std::function<absl::StatusOr<std::string>(absl::string_view)>;

// A subject gains this capability when the user names a command.
struct CommandPass {
  TextPass run;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_PASSES_H_
