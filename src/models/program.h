// A user's program, in the form that it is judged in.

#ifndef HLOFUZZ_MODELS_PROGRAM_H_
#define HLOFUZZ_MODELS_PROGRAM_H_

#include <string>
#include <vector>

#include "hlo/module.h"
#include "hlo/packed_array.h"

namespace hlofuzz::models {

struct Program {
  // A Skip if it cannot be run, or is no input of the compiler. `path` is its
  // file, and `stablehlo` what that holds, if it isn't HLO.
  static absl::StatusOr<Program> Of(Module module, const std::string& path,
                                    std::string stablehlo = "");

  // As MakeFlatEntry leaves it, with calls inlined, HLO shardings, and nothing
  // in the metadata but source lines.
  Module module;
  // As in PartitionOptions.
  Dimensions shardy_mesh = {};
  // The names of parameters.
  std::vector<std::string> donated = {};
  // Empty unless it is the very same program.
  std::string stablehlo = {};
  // So many of the last parameters stand for what callbacks return.
  int stand_ins = 0;
};

// A program with its arguments.
struct Invocation {
  Program program;
  std::vector<PackedArray> arguments;
};

// As HLO text, with its donations.
std::string WriteProgram(const Program& program);

bool IsCompilerOutput(const Module& module);
std::vector<ArrayShape> ParameterShapesOf(const Module& module);
// The same for programs that differ only in names and source lines.
uint64_t FingerprintOf(const Program& program);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_PROGRAM_H_
