#include <filesystem>

#include "absl/strings/match.h"
#include "base/files.h"
#include "subject/builtin.h"
#include "subject/native/graphs.h"
#include "subject/origin.h"
#include "subject/parts.h"

namespace hlofuzz {

namespace {

class NativeGraphs : public Graphs {
 public:
  explicit NativeGraphs(bool is_stressed) : is_stressed_(is_stressed) {}

  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override {
    return std::make_unique<NativeGraph>(module, is_stressed_);
  }

 private:
  bool is_stressed_;
};

absl::StatusOr<std::vector<std::string>> NativeFiles() {
  const std::filesystem::path folder = "native";
  HLOFUZZ_ASSIGN_OR_RETURN(const auto paths, ListFiles(SharedFile(folder)));
  std::vector<std::string> names;
  for (const std::string& path : paths) {
    if (absl::EndsWith(path, ".cc") && !absl::EndsWith(path, "_test.cc"))
      names.push_back(folder / std::filesystem::path(path).filename());
  }
  return names;
}

class Native : public Subject {
 public:
  explicit Native(bool is_stressed)
      : Subject({.name = "native",
                 .version = HLOFUZZ_VERSION,
                 .description = "hlofuzz's own implementation"}),
        graphs_(is_stressed) {
    Offer<Graphs>(graphs_);
    Offer<Loader>(NativeLoader());
    Offer<Trackers>(NativeTrackers());
    Offer<Tokens>(NativeTokens());
    Offer<OwnReaders>(readers_);
    Offer<SourceCode>(source_);
  }

  const Subject& ForBenchmarks() const override {
    static const Subject& as_users_get_it = *new Native(/*is_stressed=*/false);
    return as_users_get_it;
  }

 private:
  NativeGraphs graphs_;
  OwnReaders readers_;
  SourceCode source_ = {NativeFiles, /*fault_interval=*/4};
};

}  // namespace

const Subject& NativeSubject() {
  static const Subject& subject = *new Native(/*is_stressed=*/true);
  return subject;
}

}  // namespace hlofuzz
