#include "subject/signals.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "hlo/array.h"
#include "hlo/text/format.h"

namespace hlofuzz {

namespace {

using Signals = std::vector<std::string>;

// Past this, a pass has made many rewrites, and the pairs would be chance.
constexpr size_t kMostOpcodesOfRewrite = 2;

void AddChanges(const std::string& pass, const Module& before,
                const Module& after, Signals& signals) {
  std::map<std::pair<absl::string_view, absl::string_view>, int> gained;
  for (const Instruction& each : after.instructions)
    ++gained[{each.opcode, each.shape}];
  for (const Instruction& each : before.instructions)
    --gained[{each.opcode, each.shape}];
  std::set<absl::string_view> made, removed;
  for (const auto& [kind, count] : gained) {
    if (count != 0) (count > 0 ? made : removed).insert(kind.first);
  }
  signals.push_back(pass);
  for (absl::string_view opcode : made)
    signals.push_back(absl::StrCat(pass, " makes ", opcode));
  for (absl::string_view opcode : removed) {
    signals.push_back(absl::StrCat(pass, " removes ", opcode));
    if (removed.size() > kMostOpcodesOfRewrite) continue;
    for (absl::string_view other : made)
      signals.push_back(absl::StrCat(pass, " turns ", opcode, " into ", other));
  }
}

std::string TypeAndOpcodeOf(const Instruction& instruction) {
  const absl::string_view shape = instruction.shape;
  return absl::StrCat(shape.substr(0, shape.find('[')), " ",
                      instruction.opcode);
}

// Vector loops and libraries take over as arrays grow.
int SizeClassOf(const Instruction& instruction) {
  uint64_t elements = 0;
  for (const ArrayShape& shape :
       ArraysOf(instruction.shape).value_or(std::vector<ArrayShape>()))
    elements += shape.size();
  return static_cast<int>(std::bit_width(elements)) / 6;
}

void AddKernels(const Module& module, Signals& signals) {
  for (const Instruction& instruction : module.instructions) {
    if (module.computations[instruction.parent].is_fusion ||
        instruction.operands.empty())
      continue;
    const std::string kernel = absl::StrCat(
        "kernel ", FindAttribute(instruction.attributes, "kind"),
        FindAttribute(instruction.attributes, "custom_call_target"));
    const Instruction* root = &instruction;
    if (instruction.opcode == "fusion") {
      const Computation& fused = module.computations[instruction.callees[0].id];
      root = &module[fused.root];
      for (InstructionId id : fused.instructions)
        signals.push_back(kernel + " has " + TypeAndOpcodeOf(module[id]));
    }
    signals.push_back(absl::StrCat(kernel, " gives ", TypeAndOpcodeOf(*root),
                                   " of size ", SizeClassOf(*root)));
  }
}

}  // namespace

std::vector<std::string> SignalsOf(absl::Span<const Snapshot> snapshots) {
  Signals signals;
  Module module;
  absl::string_view text;
  for (const Snapshot& snapshot : snapshots) {
    if (snapshot.text == text) continue;
    absl::StatusOr<Module> next = ReadText(snapshot.text);
    if (!next.ok()) continue;
    if (!text.empty()) AddChanges(snapshot.after, module, *next, signals);
    module = *std::move(next);
    text = snapshot.text;
  }
  AddKernels(module, signals);
  return signals;
}

std::string SignalOfError(absl::string_view message) {
  constexpr size_t kLongest = 60;
  std::string words;
  for (const char c : message.substr(0, message.find_first_of("%'\"\n"))) {
    if (absl::ascii_isalpha(c) && words.size() < kLongest) words += c;
  }
  return words;
}

}  // namespace hlofuzz
