#ifndef HLOFUZZ_VARIANTS_OVERLAY_H_
#define HLOFUZZ_VARIANTS_OVERLAY_H_

#include <array>
#include <string>
#include <vector>

#include "properties/component.h"
#include "variants/variants.h"

namespace hlofuzz {

// The user's edited copies of XLA's source files.
class Overlay {
 public:
  // `path` is a file, or a folder at any depth of which they lie. Each stands
  // for the packaged file whose path ends most like its own.
  static absl::StatusOr<Overlay> Read(const std::string& path);

  // Those that differ from the package.
  const Sources& edited() const { return edited_; }
  // The component that is aimed at a file, or null.
  static const Component* AimedAt(const SourceFile& file);
  static bool IsUsedByAll(const SourceFile& file);
  bool Patches(const Component& component) const;
  HLOFUZZ_OLD_OVERLAY_MEMBERS

  std::string ProgramPath() const;
  std::string FuzzersFolder() const;
  // An InvalidArgument error says how the files don't fit the package.
  absl::Status BuildProgram(int jobs) const;
  // Needs the usual fuzzers to be built.
  absl::Status BuildFuzzers(int jobs) const;
  // Gives two benchmark programs: with the package's copies of the files, and
  // with the user's. Both are compiled alike, which XLA's library was not.
  absl::StatusOr<std::array<std::string, 2>> BuildBenchmarks(int jobs) const;

 private:
  explicit Overlay(std::string path) : path_(std::move(path)) {}

  Variants Folder(bool fuzzers) const;
  absl::Status BuildBoth(Variants& variants, bool needs_packaged,
                         int jobs) const;
  absl::StatusOr<Sources> ToCompile() const;
  absl::Status Build(Variants& variants, const Variants::Programs& programs,
                     int jobs) const;

  std::string path_;
  Sources edited_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_VARIANTS_OVERLAY_H_
