#include "hlo/input.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/dump/gzip.h"
#include "hlo/text/format.h"
#include "hlo/text/pasted.h"
#include "hlo/text/scanner.h"
#include "hlo/wire/format.h"

namespace hlofuzz {
namespace {

using Modules = absl::StatusOr<std::vector<Module>>;

// A proto's first tags and lengths are control characters.
bool IsBinary(absl::string_view content) {
  return std::ranges::any_of(content.substr(0, 4096), [](char c) {
    return absl::ascii_iscntrl(c) && !absl::ascii_isspace(c);
  });
}

bool IsHloText(absl::string_view text) {
  Scanner scanner(text);
  if (scanner.EatWord("HloModule") || scanner.EatWord("ENTRY")) return true;
  const absl::string_view name = scanner.Name();
  if (name.empty()) return false;
  if (scanner.Peek() == '(') {
    return !scanner.Group().empty() && scanner.Eat("->");
  }
  return scanner.Eat('{') && (scanner.EatWord("ROOT") ||
                              (!scanner.Name().empty() && scanner.Eat('=')));
}

bool IsTextProto(absl::string_view text) {
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    Scanner scanner(line);
    if (scanner.AtEnd() || scanner.Peek() == '#') continue;
    return IsOneOf(scanner.Word(),
                   {"hlo", "hlo_module", "name", "id", "computations",
                    "entry_computation_name"}) &&
           (scanner.Eat(':') || scanner.Eat('{')) &&
           absl::StrContains(text, "opcode");
  }
  return false;
}

bool IsMlirText(absl::string_view text) {
  return Scanner(text).EatWord("module") ||
         std::ranges::any_of(
             std::initializer_list<const char*>{"func.func", "stablehlo.",
                                                "mhlo.", "builtin.module"},
             [&](const char* word) { return absl::StrContains(text, word); });
}

bool IsNamedAsHlo(absl::string_view source) {
  return std::ranges::any_of(
      std::initializer_list<const char*>{".hlo", ".hlo.txt", ".hlo.pb",
                                         ".hlo.pbtxt", "_optimizations.txt"},
      [&](const char* ending) {
        return absl::EndsWith(absl::StripSuffix(source, ".gz"), ending);
      });
}

Modules NotHlo(absl::string_view source, absl::string_view cause) {
  return absl::Status(IsNamedAsHlo(source) ? absl::StatusCode::kInvalidArgument
                                           : absl::StatusCode::kNotFound,
                      absl::StrCat(source, ": ", cause));
}

// For an encoding that isn't read. HLO in it is never skipped.
Modules Undecoded(absl::string_view text, absl::string_view source,
                  absl::string_view cause) {
  const std::string ascii =
      absl::StrReplaceAll(text, {{absl::string_view("\0", 1), ""}});
  if (absl::StrContains(ascii, "HloModule") ||
      absl::StrContains(ascii, "ENTRY"))
    return Invalid(source, ": ", cause);
  return NotHlo(source, cause);
}

// Reports and drawings show modules, and programs hold them.
bool IsMadeFromHlo(absl::string_view text, absl::string_view source) {
  return absl::StrContains(text, '\0') ||
         IsOneOf(source.substr(source.rfind('.') + 1),
                 {"dot", "html", "json", "svg", "xml"});
}

Modules ReadProtoModules(absl::string_view content, ProtoEncoding encoding,
                         absl::string_view source) {
  absl::StatusOr<Module> module = ReadProto(content, encoding, source);
  if (module.ok()) {
    std::vector<Module> modules;
    modules.push_back(*std::move(module));
    return modules;
  }
  if (!absl::IsNotFound(module.status())) return module.status();
  // An opcode field, followed by the tag of a shape.
  if (absl::StrContains(content, "\x12\x09parameter\x1a") ||
      absl::StrContains(content,
                        "\x12\x08"
                        "constant\x1a")) {
    return Invalid(source, ": a truncated or damaged HLO proto");
  }
  return NotHlo(source, "holds no HloModuleProto, HloProto or HloSnapshot");
}

Modules ReadUncompressed(absl::string_view content, absl::string_view source) {
  const absl::string_view text = WithoutByteOrderMark(content);
  if (absl::StartsWith(text, "\xFF\xFE") ||
      absl::StartsWith(text, "\xFE\xFF")) {
    return Undecoded(text, source, "is UTF-16; save it as UTF-8");
  }
  if (Scanner(text).AtEnd()) {
    return NotHlo(source, "is empty, or only comments");
  }
  if (absl::StartsWith(text, "ML\xEFR")) {
    return NotHlo(source, "is MLIR bytecode, and not HLO");
  }
  if (IsHloText(text)) return ReadTextModules(text, source);
  if (absl::StartsWith(text, "\x1b[")) {
    return Undecoded(text, source,
                     "has a terminal's colour codes; save it without them");
  }
  const bool is_binary = IsBinary(text);
  if (is_binary || IsTextProto(text)) {
    Modules modules =
        is_binary ? ReadProtoModules(content, ProtoEncoding::kBinary, source)
                  : ReadProtoModules(text, ProtoEncoding::kText, source);
    // A log may have control characters too.
    if (absl::IsNotFound(modules.status()) && !IsMadeFromHlo(text, source))
      HLOFUZZ_RETURN_IF_ERROR(CheckHoldsNoModule(text, source));
    return modules;
  }
  if (!IsMadeFromHlo(text, source))
    HLOFUZZ_RETURN_IF_ERROR(CheckHoldsNoModule(text, source));
  if (IsMlirText(text)) {
    return NotHlo(source, "is MLIR, such as StableHLO, and not HLO");
  }
  // The reader says where it stops being HLO.
  if (IsNamedAsHlo(source)) return ReadTextModules(text, source);
  return NotHlo(source, "is not HLO");
}

}  // namespace

Modules ReadModules(absl::string_view content, absl::string_view source) {
  if (!IsGzip(content)) return ReadUncompressed(content, source);
  const absl::StatusOr<std::string> inflated = Gunzip(content);
  if (!inflated.ok()) return At(source, inflated.status());
  return ReadUncompressed(*inflated, source);
}

}  // namespace hlofuzz
