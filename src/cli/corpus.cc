#include "runner/corpus.h"

#include <filesystem>

#include "absl/strings/str_format.h"
#include "base/files.h"
#include "base/folders.h"
#include "base/text.h"
#include "cli/command.h"
#include "generators/excerpts.h"
#include "hlo/input.h"
#include "hlo/proto_format.h"
#include "hlo/text_format.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

// Cuts the modules of a file or folder into inputs for the two readers.
absl::Status AddExcerpts(Command& command, const std::string& path,
                         const InputFolder& excerpts) {
  const auto add = [&](const char* property, const std::string& input) {
    return WriteFileAtomically(fs::path(excerpts.Of(*FindProperty(property))) /
                                   absl::StrCat(absl::Hex(StableHash(input))),
                               input);
  };
  HLOFUZZ_ASSIGN_OR_RETURN(const auto files, ListFiles(path));
  for (const std::string& file : files) {
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string content, ReadFile(file));
    const absl::StatusOr<std::vector<Module>> modules =
        ReadModules(content, file);
    if (!modules.ok()) {
      command.AddUnread(file, modules.status());
      continue;
    }
    for (const Module& module : *modules) {
      for (const Module& excerpt : ExcerptsOf(module)) {
        HLOFUZZ_RETURN_IF_ERROR(add("text-parse", WriteText(excerpt)));
        if (const auto proto = WriteProto(excerpt); proto.ok()) {
          HLOFUZZ_RETURN_IF_ERROR(add("proto-load", *proto));
        }
      }
    }
  }
  return absl::OkStatus();
}

// A campaign's folder, a corpus, or the folder of inputs in either.
std::optional<InputFolder> FindInputs(const fs::path& path) {
  for (const char* inner : {"corpus", "seeds", "."}) {
    if (std::error_code error;
        fs::exists(path / inner / InputFolder::kVersionFile, error)) {
      return InputFolder(path / inner);
    }
  }
  return std::nullopt;
}

// `change` gives nothing for a target that it has no inputs for.
using Change = absl::FunctionRef<std::optional<absl::StatusOr<CorpusChange>>(
    const Fuzzers&, const Target&)>;

absl::Status ChangeSeeds(Command& command, Change change) {
  command.DropPassesUnlessNamed();
  HLOFUZZ_ASSIGN_OR_RETURN(const auto targets, command.SelectFuzzTargets({}));
  HLOFUZZ_RETURN_IF_ERROR(command.Seeds().CheckVersion());
  Fuzzers fuzzers = command.NewFuzzers();
  for (const Target& target : targets) {
    HLOFUZZ_RETURN_IF_ERROR(fuzzers.PrepareFor(target));
    const auto result = change(fuzzers, target);
    if (!result) continue;
    HLOFUZZ_ASSIGN_OR_RETURN(const CorpusChange done, *result);
    command.results.cases += done.inputs + done.failing;
    command.terminal.Print(absl::StrFormat(
        "%-32s %5d -> %5d inputs, %9s%s\n", target.name(), done.inputs_before,
        done.inputs, Counted(done.bytes, "byte"),
        done.failing == 0
            ? ""
            : absl::StrCat("; ", done.failing, " fail and were left alone")));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status MergeCorpus(Command& command) {
  std::vector<std::string> paths = command.flags.paths;
  if (paths.empty()) paths.push_back(command.settings.out_folder);
  HLOFUZZ_ASSIGN_OR_RETURN(const auto excerpts, ScratchFolder::Create());
  std::vector<InputFolder> folders = {InputFolder(excerpts.path())};
  for (const std::string& path : paths) {
    if (const std::optional<InputFolder> found = FindInputs(path)) {
      HLOFUZZ_RETURN_IF_ERROR(found->CheckVersion());
      folders.push_back(*found);
    } else {
      HLOFUZZ_RETURN_IF_ERROR(AddExcerpts(command, path, folders[0]));
    }
  }
  return ChangeSeeds(
      command,
      [&](const Fuzzers& fuzzers,
          const Target& target) -> std::optional<absl::StatusOr<CorpusChange>> {
        std::vector<std::string> sources;
        for (const InputFolder& folder : folders) {
          const std::string source = folder.Of(*target.property);
          if (IsFolder(source)) sources.push_back(source);
        }
        if (sources.empty()) return std::nullopt;
        return MergeInputs(fuzzers, target, command.Seeds(), sources);
      });
}

absl::Status PruneCorpus(Command& command) {
  const InputFolder seeds = command.Seeds();
  return ChangeSeeds(
      command,
      [&](const Fuzzers& fuzzers,
          const Target& target) -> std::optional<absl::StatusOr<CorpusChange>> {
        if (!IsFolder(seeds.Of(target))) return std::nullopt;
        return PruneInputs(fuzzers, target, seeds);
      });
}

}  // namespace hlofuzz
