// Fits a module from a newer XLA to the packaged one.
//
// What the packaged parser cannot read is taken for a version difference: an
// unknown opcode or element type, or an attribute with an unknown name or
// syntax. What it reads and then refuses, or its verifier does, is invalid.

#include "subject/xla/verifier.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/async.h"
#include "hlo/domain.h"
#include "hlo/element_type.h"
#include "hlo/graph.h"
#include "hlo/mesh/sharding.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"
#include "hlo/text/format.h"
#include "hlo/text/scanner.h"
#include "subject/xla/xla_module.h"
#include "xla/service/hlo_verifier.h"

namespace hlofuzz {
namespace {

using ParseResult = std::unique_ptr<xla::HloModule>;

// Each costs a parse, and fixes one attribute on all instructions of an opcode.
constexpr int kMaxRepairs = 64;

xla::HloVerifierOpts VerifierOptions(bool unique_channels) {
  xla::HloVerifierOpts options;
  options.allow_mixed_precision = true;
  options.allow_unbounded_dynamism = true;
  options.verify_unique_channel_ids = unique_channels;
  return options;
}

absl::Status Verify(xla::HloModule& module, bool unique_channels) {
  return xla::HloVerifier(VerifierOptions(unique_channels))
      .Run(&module)
      .status();
}

// What follows `marker`, up to the end of its line.
absl::string_view After(absl::string_view text, absl::string_view marker) {
  const size_t start = text.find(marker);
  if (start == absl::string_view::npos) return {};
  text.remove_prefix(start + marker.size());
  return text.substr(0, text.find('\n'));
}

// The graph components treat these specially.
bool CanReplace(const Instruction& instruction) {
  return !IsOneOf(instruction.opcode, {"domain", "fusion", "parameter"});
}

class Adaptation {
 public:
  Adaptation(Module& module, absl::string_view source)
      : module_(module), source_(source) {}

  absl::StatusOr<std::vector<std::string>> Run() {
    AdaptHeader();
    SpellOutNegativeZeros(module_);
    for (InstructionId start : StartsThatBindLate(module_))
      ReplaceWithContinuation(module_[start]);
    for (Instruction& instruction : module_.instructions) Adapt(instruction);
    HLOFUZZ_ASSIGN_OR_RETURN(const ParseResult parsed, ParseWithRepairs());
    FillInShapes(*parsed);
    if (!Verify(*parsed, true).ok()) {
      if (absl::Status status = Verify(*parsed, false); !status.ok()) {
        return Refusal(FindCulprit(*parsed, status.message()), "verifier",
                       status.message());
      }
      Note("allowed", "one channel id on different opcodes");
    }
    HLOFUZZ_RETURN_IF_ERROR(BuildWithRepairs());

    std::vector<std::string> notes;
    for (const auto& [action, objects] : notes_) {
      notes.push_back(absl::StrCat(action, " ", absl::StrJoin(objects, ", ")));
    }
    return notes;
  }

 private:
  void Note(const char* action, absl::string_view object) {
    notes_[action].emplace(object);
  }

  void AdaptHeader() {
    if (!std::exchange(module_.debug_tables, {}).empty()) {
      Note("dropped", "source location tables");
    }
    std::erase_if(module_.attributes, [&](const Attribute& attribute) {
      const bool known =
          IsOneOf(attribute.key,
                  {"replica_count", "num_partitions", "input_output_alias",
                   "buffer_donor", "alias_passthrough_params",
                   "entry_computation_layout", "frontend_attributes",
                   "allow_spmd_sharding_propagation_to_parameters",
                   "allow_spmd_sharding_propagation_to_output"});
      if (!known) Note("dropped module attribute", attribute.key);
      return !known;
    });
  }

  void Adapt(Instruction& instruction) {
    if (!xla::StringToHloOpcode(instruction.opcode).ok()) Replace(instruction);
    if (IsDomain(instruction)) SetSides(instruction, SidesOf(instruction));
    AdaptMetadata(instruction);
    SpellOutMeshes(instruction);
    AdaptElementTypes(instruction);
  }

  void Replace(Instruction& instruction) {
    const std::string opcode = instruction.opcode;
    Note("put a custom-call in place of", opcode);
    if (opcode == "async-start") MoveCalleesToThreadOf(instruction);
    MakeOpaque(instruction, opcode);
  }

  // Only an async-start may call what runs on another thread.
  void MoveCalleesToThreadOf(const Instruction& start) {
    const std::string thread = module_.computations[start.parent].thread;
    std::vector<Callee> pending = start.callees;
    while (!pending.empty()) {
      Computation& callee = module_.computations[pending.back().id];
      pending.pop_back();
      if (std::exchange(callee.thread, thread) == thread) continue;
      Note("changed the execution thread of", "a replaced async-start");
      for (InstructionId id : callee.instructions) {
        if (module_[id].opcode == "async-start") continue;
        pending.insert(pending.end(), module_[id].callees.begin(),
                       module_[id].callees.end());
      }
    }
  }

  void AdaptMetadata(Instruction& instruction) {
    const auto fields =
        SplitFields(FindAttribute(instruction.attributes, "metadata"));
    if (!fields) return;
    std::vector<std::string> kept;
    for (const auto& [key, value] : *fields) {
      if (IsOneOf(key, {"op_type", "op_name", "source_file", "source_line",
                        "deduplicated_name", "scheduling_name"})) {
        kept.push_back(absl::StrCat(key, "=", value));
      } else {
        Note("dropped metadata key", key);
      }
    }
    SetAttribute(instruction.attributes, "metadata",
                 absl::StrCat("{", absl::StrJoin(kept, " "), "}"));
    if (kept.empty()) EraseAttribute(instruction.attributes, "metadata");
  }

  void SpellOutMeshes(Instruction& instruction) {
    for (auto& [key, value] : instruction.attributes) {
      if (!absl::StrContains(value, "mesh[")) continue;
      const auto groups =
          key == "replica_groups" ? ReadDeviceGroups(value) : std::nullopt;
      const auto shardings =
          key == "sharding" ? ReadShardings(value) : std::nullopt;
      if (!groups && !shardings) continue;
      value = groups
                  ? WriteDeviceGroups(*groups)
                  : WriteShardings(*shardings, IsTupleShape(instruction.shape));
      Note("listed the devices of a mesh in", key);
    }
  }

  // The same stand-in everywhere keeps the shapes consistent. Newer types are
  // narrow floats, and buffers: b(f32[2]) becomes what it holds.
  void AdaptElementTypes(Instruction& instruction) {
    std::string& shape = instruction.shape;
    bool changed = false;
    for (size_t end = shape.find('['); end != std::string::npos;
         end = shape.find('[', end + 1)) {
      size_t start = shape.find_last_of("( ", end) + 1;
      if (start >= 2 && shape.compare(start - 2, 2, "b(") == 0) {
        const size_t length = Scanner(shape.substr(start - 1)).Group().size();
        shape.erase(start + length - 2, 1).erase(start - 2, 2);
        start -= 2;
        end -= 2;
        Note("put an array in place of", "buffer shapes");
        changed = true;
      }
      const std::string type = shape.substr(start, end - start);
      if (FindElementType(type) != nullptr) continue;
      Note("put f8e5m2 in place of", type);
      shape.replace(start, end - start, "f8e5m2");
      end = shape.find('[', start);
      changed = true;
    }
    if (!changed) return;
    EraseAttribute(module_.attributes, "entry_computation_layout");
    if (instruction.opcode == "constant") Replace(instruction);
  }

  absl::StatusOr<ParseResult> ParseWithRepairs() {
    for (int repairs = 0;; ++repairs) {
      const std::string text = WriteLoadableText(module_);
      absl::StatusOr<ParseResult> parsed = ParseWithXla(text);
      if (parsed.ok()) return parsed;
      // The message has "was parsing LINE:COLUMN: error: CAUSE".
      const absl::string_view message = parsed.status().message();
      Scanner place(After(message, "was parsing "));
      const int64_t line = place.Integer().value_or(0);
      const int64_t column = place.Eat(':') ? place.Integer().value_or(0) : 0;
      const absl::string_view cause = After(message, "error: ");
      const std::vector<absl::string_view> lines = absl::StrSplit(text, '\n');
      if (line < 1 || line > lines.size()) {
        return Refusal(nullptr, "parser", message);
      }
      Instruction* culprit = InstructionOn(lines[line - 1]);
      if (repairs == kMaxRepairs ||
          !Repair(culprit, lines[line - 1].substr(0, column + 1), line,
                  cause)) {
        // What is missing from an instruction shows at the start of the next.
        if (line > 1 && absl::StartsWith(cause, "attribute ")) {
          if (Instruction* previous = InstructionOn(lines[line - 2]);
              previous != nullptr && (culprit == nullptr || column <= 3)) {
            culprit = previous;
          }
        }
        return Refusal(culprit, "parser", cause);
      }
    }
  }

  // A few valid instructions have no way through a proto, such as a sparse dot
  // or one whose metadata isn't UTF-8.
  absl::Status BuildWithRepairs() {
    for (int repairs = 0;; ++repairs) {
      XlaModule built(module_);
      absl::Status status = built.Build();
      if (built.unbuilt() == kNoId) return At(source_, status);
      const Instruction culprit = module_[built.unbuilt()];
      const auto annotation =
          std::ranges::find_if(culprit.attributes, IsAnnotation);
      if (repairs == kMaxRepairs ||
          (annotation == culprit.attributes.end() && !CanReplace(culprit))) {
        return Refusal(&culprit, "loader", status.message());
      }
      for (Instruction& instruction : module_.instructions) {
        if (instruction.opcode != culprit.opcode) continue;
        if (annotation == culprit.attributes.end()) {
          ReplaceWithContinuation(instruction);
        } else if (EraseAttribute(instruction.attributes, annotation->key)) {
          Note("dropped attribute", annotation->key);
        }
      }
    }
  }

  Instruction* Named(absl::string_view name) {
    for (Instruction& instruction : module_.instructions) {
      if (instruction.name == name) return &instruction;
    }
    return nullptr;
  }

  Instruction* InstructionOn(absl::string_view line) {
    Scanner scanner(line);
    scanner.EatWord("ROOT");
    const absl::string_view name = scanner.Name();
    return scanner.Eat('=') ? Named(name) : nullptr;
  }

  // Drops the attribute that the parser stopped in. `read` is the line so far.
  bool Repair(Instruction* culprit, absl::string_view read, int64_t line,
              absl::string_view cause) {
    if (culprit == nullptr && line != 1) return false;
    const Attributes& attributes =
        culprit != nullptr ? culprit->attributes : module_.attributes;
    std::string key = Scanner(After(cause, "unexpected attribute "))
                          .QuotedString()
                          .value_or("");
    if (FindAttribute(attributes, key).empty()) {
      key.clear();
      for (const Attribute& attribute : attributes) {
        if (absl::StrContains(read, absl::StrCat(", ", attribute.key, "="))) {
          key = attribute.key;
        }
      }
    }
    if (key.empty()) return false;
    if (culprit == nullptr) {
      Note("dropped module attribute", key);
      return EraseAttribute(module_.attributes, key);
    }
    // An operation may mean something else without one of its own attributes,
    // so it is replaced whole.
    const bool is_annotation =
        absl::StartsWith(cause, "unexpected attribute") ||
        IsAnnotation({key, ""}) || key == "api_version";
    const std::string opcode = culprit->opcode;
    if (!is_annotation && !CanReplace(*culprit)) return false;
    for (Instruction& instruction : module_.instructions) {
      if (instruction.opcode != opcode ||
          !EraseAttribute(instruction.attributes, key)) {
        continue;
      }
      Note("dropped attribute", key);
      if (!is_annotation) ReplaceWithContinuation(instruction);
    }
    return true;
  }

  void ReplaceWithContinuation(Instruction& instruction) {
    std::set<const Instruction*> replaced = {&instruction};
    if (MustBeContinued(instruction)) {
      for (InstructionId id :
           module_.computations[instruction.parent].instructions) {
        Instruction& user = module_[id];
        if ((absl::EndsWith(user.opcode, "-done") ||
             user.opcode == "async-update") &&
            !user.operands.empty() &&
            replaced.contains(&module_[user.operands[0]])) {
          replaced.insert(&user);
          Replace(user);
        }
      }
    }
    Replace(instruction);
  }

  void FillInShapes(const xla::HloModule& parsed) {
    std::map<absl::string_view, Instruction*> unknown;
    for (Instruction& instruction : module_.instructions) {
      if (instruction.shape.empty()) unknown[instruction.name] = &instruction;
    }
    if (unknown.empty()) return;
    for (const xla::HloComputation* computation : parsed.computations()) {
      for (const xla::HloInstruction* inferred : computation->instructions()) {
        const auto found = unknown.find(inferred->name());
        if (found == unknown.end()) continue;
        const std::string text = inferred->shape().ToString(true);
        Scanner scanner(text);
        found->second->shape = ScanShape(scanner);
      }
    }
  }

  // The verifier prints some instructions that it objects to as "%name = ...".
  // The others are found by checking each shape again.
  const Instruction* FindCulprit(xla::HloModule& parsed,
                                 absl::string_view message) {
    for (absl::string_view rest : absl::StrSplit(message, '%')) {
      if (const Instruction* found = InstructionOn(rest)) return found;
    }
    const xla::HloVerifierOpts options = VerifierOptions(false);
    xla::ShapeVerifier shapes(options);
    for (xla::HloComputation* computation : parsed.computations()) {
      for (xla::HloInstruction* instruction : computation->instructions()) {
        if (!shapes.Preprocess(instruction).ok() ||
            !instruction->Visit(&shapes).ok()) {
          return Named(instruction->name());
        }
      }
    }
    return nullptr;
  }

  absl::Status Refusal(const Instruction* culprit, absl::string_view by,
                       absl::string_view cause) {
    return Invalid(culprit ? PlaceOf(*culprit, source_) : std::string(source_),
                   ": XLA's ", by, " rejects it: ",
                   OneLine(absl::StripPrefix(
                       cause.substr(0, cause.find(", for instruction %")),
                       "during context [Unknown]: ")));
  }

  Module& module_;
  absl::string_view source_;
  std::map<std::string, std::set<std::string>> notes_;
};

}  // namespace

absl::Status VerifyWithXla(const Module& module, bool unique_channels) {
  HLOFUZZ_ASSIGN_OR_RETURN(const ParseResult parsed,
                           ParseWithXla(WriteLoadableText(module)));
  return Verify(*parsed, unique_channels);
}

absl::StatusOr<std::vector<std::string>> AdaptToXla(Module& module,
                                                    absl::string_view source) {
  return Adaptation(module, source).Run();
}

}  // namespace hlofuzz
