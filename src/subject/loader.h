// A subject's readers and writers of modules, and its builder.

#ifndef HLOFUZZ_SUBJECT_LOADER_H_
#define HLOFUZZ_SUBJECT_LOADER_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "hlo/module.h"

namespace hlofuzz {

class ParsedModule {
 public:
  virtual ~ParsedModule() = default;

  // At least the names, opcodes, edges, parameter numbers, roots and schedule,
  // however broken. What points outside the module is kNoId.
  virtual Module Graph() = 0;
  // HLO text.
  virtual std::string Print() = 0;
  // A binary HloModuleProto.
  virtual absl::StatusOr<std::string> Save() = 0;
};

// Takes any bytes. A subject that lacks a format gives a Skip.
class Loader {
 public:
  using Result = absl::StatusOr<std::unique_ptr<ParsedModule>>;

  virtual ~Loader() = default;
  virtual Result FromProto(absl::string_view bytes) const = 0;
  virtual Result FromText(absl::string_view text) const = 0;
};

// Its results are binary HloModuleProtos.
class Builder {
 public:
  virtual ~Builder() = default;

  // Makes a module one operation at a time. It may have parameters, constants,
  // negate, add, tuples, calls, loops and custom calls, and no control edges.
  virtual absl::StatusOr<std::string> Build(const Module& module) const = 0;
  // A module whose entry passes its parameters to `callee` so many times, and
  // returns the last result.
  virtual absl::StatusOr<std::string> Import(absl::string_view callee,
                                             int times) const = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_LOADER_H_
