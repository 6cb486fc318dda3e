// What the name of a file in an --xla_dump_to folder says.

#ifndef HLOFUZZ_HLO_DUMP_NAMES_H_
#define HLOFUZZ_HLO_DUMP_NAMES_H_

#include <optional>
#include <string>

namespace hlofuzz {

// "module_N.NAME." is followed by "before_optimizations", by
// "STEP.PIPELINE.after_PASS.before_NEXT", by "DEVICE_after_optimizations" or by
// "snapshot.K", and then by an extension.
struct DumpName {
  // The first three are in the order of a compilation.
  enum class Kind { kInput, kPass, kOutput, kSnapshot };

  // Nothing for any other file.
  static std::optional<DumpName> Of(const std::string& path);

  Kind kind = Kind::kInput;
  // The same for all the files of one compilation.
  std::string program;
  bool is_text = false;
  // Of a pass.
  std::string pipeline = {};
  std::string after = {};
  std::string before = {};
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_DUMP_NAMES_H_
