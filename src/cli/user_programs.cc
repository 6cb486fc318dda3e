#include "cli/user_programs.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/status.h"
#include "base/text.h"
#include "cli/external_subjects.h"
#include "hlo/dump/gzip.h"
#include "hlo/dump/names.h"
#include "hlo/graph.h"
#include "hlo/text/scanner.h"
#include "hlo/wire/format.h"
#include "models/handover.h"
#include "properties/deaths.h"

namespace hlofuzz {

namespace {

// The other files of its compilation. None unless it is a dump's.
std::vector<std::string> DumpOf(const std::string& path) {
  std::vector<std::string> files;
  const std::optional<DumpName> own = DumpName::Of(path);
  if (!own) return files;
  const std::filesystem::path folder =
      std::filesystem::path(path).parent_path();
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(
           folder.empty() ? "." : folder, error)) {
    const std::string file = folder / entry.path().filename();
    if (const auto name = DumpName::Of(file);
        name && name->program == own->program)
      files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

// Calls the front end, and makes an error of its death.
template <typename T>
absl::StatusOr<T> AskFrontEnd(
    Command& command, const std::string& path,
    absl::FunctionRef<absl::StatusOr<T>(const FrontEnd&)> ask) {
  const absl::StatusOr<const FrontEnd*> front_end = FrontEndOf(command);
  HLOFUZZ_RETURN_IF_ERROR(At(path, front_end.status()));
  (*front_end)->SetDeadline(absl::InfiniteFuture());
  absl::StatusOr<T> answer;
  HLOFUZZ_ASSIGN_OR_RETURN(const Verdict death, CatchDriverDeath([&] {
                             answer = ask(**front_end);
                             return kPassed;
                           }));
  if (Interrupted()) return absl::CancelledError("interrupted");
  if (death)
    return Invalid(path, ": jaxlib dies while it reads this: ", death->actual);
  return answer;
}

absl::StatusOr<GivenArguments> FromSnapshot(
    absl::string_view content, const std::string& path,
    absl::Span<const ArrayShape> shapes) {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::vector<Array> arrays,
                           ReadSnapshotArguments(content, path));
  GivenArguments given;
  if (arrays.empty()) return given;
  if (arrays.size() != shapes.size())
    return Invalid(path, ": it has ", Counted(std::ssize(arrays), "array"),
                   ", and the program takes ", shapes.size());
  for (size_t i = 0; i < shapes.size(); ++i) {
    if (arrays[i].shape != shapes[i])
      return Invalid(path, ": argument ", i, " is ", arrays[i].shape.text(),
                     ", and must be ", shapes[i].text());
    given.arrays.emplace_back(arrays[i]);
  }
  given.source = path;
  return given;
}

absl::StatusOr<GivenArguments> FromFile(Command& command,
                                        const std::string& path,
                                        const std::vector<ArrayShape>& shapes) {
  if (!IsNpzFile(path)) {
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string content, ReadFile(path));
    HLOFUZZ_ASSIGN_OR_RETURN(GivenArguments given,
                             FromSnapshot(content, path, shapes));
    if (given.source.empty())
      return Invalid(path,
                     ": it is no .npz file, and no snapshot that has the "
                     "arguments of one device");
    return given;
  }
  HLOFUZZ_ASSIGN_OR_RETURN(const auto arrays,
                           AskFrontEnd<std::vector<PackedArray>>(
                               command, path, [&](const FrontEnd& front_end) {
                                 return front_end.ReadNpz(path, shapes);
                               }));
  return GivenArguments{{arrays.begin(), arrays.end()}, path};
}

GivenArguments FromLines(const UserModule& module, const std::string& path) {
  GivenArguments given = {.source = path};
  const Module& read = module.as_read;
  for (InstructionId id : ParametersOf(read, read.entry)) {
    const auto held = module.arguments.find(read[id].name);
    if (held == module.arguments.end()) {
      given.arrays.resize(given.arrays.size() +
                          ArgumentShapes(read[id].shape)
                              .value_or(std::vector<ArrayShape>())
                              .size());
      continue;
    }
    for (const Array& array : held->second) given.arrays.emplace_back(array);
  }
  return given;
}

}  // namespace

bool IsStableHlo(absl::string_view content) {
  const absl::string_view text = WithoutByteOrderMark(content);
  const auto has = [&](const char* word) {
    return absl::StrContains(text, word);
  };
  // Bytecode has the names of its dialects at its end, which may be cut off.
  if (absl::StartsWith(text, "ML\xEFR")) return true;
  Scanner scanner(text);
  const bool starts_as_mlir =
      scanner.Eat("#loc") || scanner.EatWord("module") ||
      scanner.EatWord("func.func") || scanner.Eat("\"builtin.module\"");
  return starts_as_mlir &&
         (has("stablehlo.") || has("mhlo.") || has("vhlo.") || has(" @main("));
}

absl::Status CheckHoldsNoStableHlo(absl::string_view content,
                                   const std::string& path) {
  const std::string text = absl::StrReplaceAll(
      IsGzip(content) ? Gunzip(content).value_or("") : std::string(content),
      {{absl::string_view("\0", 1), ""}});
  // Exported scripts, and the reports that quote them, hold a program too.
  if (!absl::StrContains(text, " @main(") ||
      !absl::StrContains(text, "stablehlo.") ||
      absl::StrContains(text, "import jax"))
    return absl::OkStatus();
  return Invalid(
      path, ": it holds StableHLO; save that alone, uncompressed and as UTF-8");
}

absl::StatusOr<Module> ConvertStableHlo(Command& command,
                                        absl::string_view content,
                                        const std::string& path) {
  return AskFrontEnd<Module>(command, path, [&](const FrontEnd& front_end) {
    return front_end.ReadStableHlo(content, path);
  });
}

bool MayBeProgram(const std::string& path) {
  const std::optional<DumpName> name = DumpName::Of(path);
  return name ? name->kind == DumpName::Kind::kInput
              : !absl::StartsWith(
                    std::filesystem::path(path).filename().string(), "module_");
}

std::optional<DumpName> CompilationOf(const std::filesystem::path& path) {
  return DumpName::Of(path.filename() == "module.mlir"
                          ? path.parent_path().string() +
                                ".before_optimizations.txt"
                          : path.string());
}

bool IsNpzFile(const std::string& path) {
  return absl::EndsWithIgnoreCase(path, ".npz");
}

absl::StatusOr<GivenArguments> ArgumentsOf(Command& command,
                                           const UserModule& module,
                                           absl::string_view content,
                                           const std::string& path) {
  const Flags& flags = command.flags;
  const std::vector<ArrayShape> shapes =
      models::ParameterShapesOf(module.as_read);
  if (!flags.arguments.empty())
    return FromFile(command, flags.arguments, shapes);
  if (std::ranges::count_if(flags.paths, IsNpzFile) == 1 &&
      flags.paths.size() == 2)
    return FromFile(command, *std::ranges::find_if(flags.paths, IsNpzFile),
                    shapes);
  if (!module.arguments.empty()) return FromLines(module, path);
  HLOFUZZ_ASSIGN_OR_RETURN(GivenArguments given,
                           FromSnapshot(content, path, shapes));
  if (!given.source.empty()) return given;
  if (const std::string beside =
          std::filesystem::path(path).replace_extension(".npz");
      IsRegularFile(beside))
    return FromFile(command, beside, shapes);
  for (const std::string& file : DumpOf(path)) {
    if (DumpName::Of(file)->kind != DumpName::Kind::kSnapshot) continue;
    // That of a sharded program has only shards.
    if (auto saved = FromFile(command, file, shapes); saved.ok()) return saved;
  }
  return given;
}

absl::StatusOr<models::UserProgram> ProgramOf(Command& command,
                                              const UserModule& module,
                                              absl::string_view content,
                                              const std::string& path) {
  absl::StatusOr<models::Program> program =
      models::Program::Of(module.as_read, path, module.stablehlo);
  if (!program.ok())
    return IsSkip(program.status()) ? program.status()
                                    : At(path, program.status());
  HLOFUZZ_ASSIGN_OR_RETURN(GivenArguments given,
                           ArgumentsOf(command, module, content, path));
  return models::UserProgram{path, *std::move(program), std::move(given.arrays),
                             given.source, DumpOf(path)};
}

bool IsModel(const Command& command, const UserModule& module,
             const std::string& path) {
  constexpr int64_t kLargestTestCase = 100;
  return !module.stablehlo.empty() || DumpName::Of(path) ||
         !command.flags.arguments.empty() ||
         module.as_read.InstructionCount() > kLargestTestCase;
}

std::vector<const Subject*> JudgesOf(const Command& command,
                                     const Module& module) {
  std::vector<const Subject*> judges = command.subjects;
  std::erase_if(judges, [&](const Subject* subject) {
    const Component& component =
        models::CompilerTargetOf(*subject, module).property->owner();
    return !Offers<FrontEnd>(*subject) ||
           std::ranges::none_of(command.properties,
                                [&](const Property* property) {
                                  return &property->owner() == &component;
                                });
  });
  return judges;
}

absl::StatusOr<std::string> OnlyProgramIn(const std::string& folder) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto files, ListFiles(folder));
  // A proto comes before its text, and has the large constants too.
  std::map<std::string, std::string> programs;
  for (const std::string& file : files) {
    if (const auto name = DumpName::Of(file);
        name && name->kind == DumpName::Kind::kInput)
      programs.emplace(name->program, file);
  }
  if (programs.size() == 1) return programs.begin()->second;
  return Invalid(folder, ": it is the dump of ",
                 Counted(std::ssize(programs), "program"),
                 "; 'check' says which is wrong, and 'reduce' takes that file");
}

}  // namespace hlofuzz
