#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/async.h"
#include "hlo/graph.h"
#include "hlo/instruction_count.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"
#include "hlo/text/format.h"
#include "hlo/text/pasted.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {
namespace {

// Far above any real instruction; it bounds the search for repeated keys.
constexpr size_t kMaxAttributes = 256;
// Of computations that are written inside their caller.
constexpr int kMaxInlineDepth = 64;

struct InlineBody {
  ComputationId id;
  size_t position;
  int line;
  int depth;
};

// A whole text ends with a computation, or with a comment.
bool SeemsTruncated(absl::string_view text) {
  text = absl::StripTrailingAsciiWhitespace(text);
  const absl::string_view last_line = text.substr(text.rfind('\n') + 1);
  return !absl::StartsWith(last_line, "}") && !absl::EndsWith(last_line, "}") &&
         !absl::EndsWith(last_line, "*/") &&
         !absl::StrContains(last_line, "//");
}

// Reads the modules of one part of a file.
class TextReader {
 public:
  TextReader(absl::string_view text, absl::string_view source, int first_line)
      : text_(text), source_(source), scanner_(text), line_(first_line) {}

  bool AtEnd() { return scanner_.AtEnd(); }

  absl::StatusOr<Module> ReadModule() {
    module_ = Module();
    computations_.clear();
    elements_.clear();
    HLOFUZZ_RETURN_IF_ERROR(ReadHeader());
    do {
      HLOFUZZ_RETURN_IF_ERROR(ReadComputation());
    } while (!AtEnd() && !NextIs("HloModule"));
    if (module_.entry == kNoId) module_.entry = current_;
    const bool has_inline = !inline_bodies_.empty();
    HLOFUZZ_RETURN_IF_ERROR(ReadInlineBodies());

    HLOFUZZ_ASSIGN_OR_RETURN(const bool expanded,
                             ExpandAsyncShorthand(module_, source_));
    HLOFUZZ_RETURN_IF_ERROR(CheckWellFormed(module_, source_));
    for (const Instruction& instruction : module_.instructions) {
      if (instruction.opcode != "fusion") continue;
      module_.computations[instruction.callees[0].id].is_fusion = true;
    }
    MakeNamesUnique(module_);
    if (expanded || has_inline) Compact(module_);
    return std::move(module_);
  }

 private:
  // The line of the next token. Counts on from the last call.
  int Line() {
    scanner_.Peek();
    const size_t end = std::max(scanner_.position(), counted_);
    line_ += std::count(text_.begin() + counted_, text_.begin() + end, '\n');
    counted_ = end;
    return line_;
  }

  template <typename... Pieces>
  absl::Status ErrorHere(const Pieces&... cause) {
    const int line = Line();
    const size_t line_start = text_.substr(0, counted_).rfind('\n') + 1;
    return Invalid(source_, ":", line, ":", counted_ - line_start + 1, ": ",
                   cause...);
  }

  // A cut inside a name or brackets shows only as one that is malformed.
  template <typename... Pieces>
  absl::Status Error(const Pieces&... cause) {
    return ErrorHere(cause..., SeemsTruncated(text_)
                                   ? "; no '}' ends the text: is it truncated?"
                                   : "");
  }

  absl::Status Expected(absl::string_view what) {
    if (AtEnd()) {
      return ErrorHere("expected ", what,
                       ", but the text ends: is it truncated?");
    }
    const absl::string_view rest = text_.substr(scanner_.position(), 24);
    return Error("expected ", what, ", found '",
                 OneLine(rest.substr(0, rest.find_first_of("\r\n"))), "'");
  }

  bool NextIs(absl::string_view word) {
    const size_t start = scanner_.position();
    const bool found = scanner_.EatWord(word);
    scanner_.Rewind(start);
    return found;
  }

  bool NextIsInstruction() {
    const size_t start = scanner_.position();
    const bool found = scanner_.EatWord("ROOT") ||
                       (!scanner_.Name().empty() && scanner_.Peek() == '=');
    scanner_.Rewind(start);
    return found;
  }

  absl::Status ReadHeader() {
    if (!scanner_.EatWord("HloModule")) return absl::OkStatus();
    module_.name = std::string(scanner_.Name());
    if (module_.name.empty()) return Expected("the module's name");
    scanner_.Eat(':');
    HLOFUZZ_RETURN_IF_ERROR(ReadPlainAttributes(module_.attributes));
    module_.is_scheduled =
        FindAttribute(module_.attributes, "is_scheduled") == "true";
    EraseAttribute(module_.attributes, "is_scheduled");
    return ReadDebugTables();
  }

  absl::Status ReadDebugTables() {
    while (true) {
      const size_t start = scanner_.position();
      DebugTable table = {.name = std::string(scanner_.Word())};
      const bool is_known = IsOneOf(
          table.name,
          {"FileNames", "FunctionNames", "FileLocations", "StackFrames"});
      const char next = scanner_.Peek();
      if (table.name.empty() || !(absl::ascii_isdigit(next) ||
                                  (is_known && next != '{' && next != '('))) {
        scanner_.Rewind(start);
        return absl::OkStatus();
      }
      while (scanner_.Integer()) {
        table.rows.push_back(WithoutComments(scanner_.Value()));
        if (table.rows.back().empty()) return Expected("a row of the table");
      }
      module_.debug_tables.push_back(std::move(table));
    }
  }

  absl::StatusOr<absl::string_view> ReadKey(const Attributes& earlier) {
    if (earlier.size() == kMaxAttributes) {
      return ErrorHere("more than the limit of ", kMaxAttributes,
                       " attributes");
    }
    const absl::string_view key = scanner_.Word();
    if (key.empty()) return Expected("an attribute");
    if (!FindAttribute(earlier, key).empty()) {
      return Error("attribute ", key, " is given twice");
    }
    if (!scanner_.Eat('=')) return Expected("'='");
    return key;
  }

  absl::Status MissingValue(absl::string_view key) {
    return Error("the value of ", key,
                 " is missing, or has an unclosed bracket or string");
  }

  absl::Status ReadPlainAttributes(Attributes& attributes) {
    while (scanner_.Eat(',')) {
      HLOFUZZ_ASSIGN_OR_RETURN(const auto key, ReadKey(attributes));
      const absl::string_view value = scanner_.Value();
      if (value.empty()) return MissingValue(key);
      attributes.push_back({std::string(key), WithoutComments(value)});
    }
    return absl::OkStatus();
  }

  absl::Status ReadComputation() {
    const bool is_entry = scanner_.EatWord("ENTRY");
    if (is_entry && module_.entry != kNoId) return Error("a second ENTRY");
    const absl::string_view name = scanner_.Name();
    if (name.empty()) return Expected("a computation");
    if (computations_.contains(name)) {
      return Error("computation ", name, " is defined twice");
    }
    scanner_.Eat(':');
    // The signature only repeats the shapes of the parameters and the root.
    if (scanner_.Peek() == '(' &&
        (scanner_.Group().empty() || !scanner_.Eat("->") ||
         ScanShape(scanner_).empty())) {
      return Expected("a signature such as (x: f32[]) -> f32[]");
    }
    HLOFUZZ_RETURN_IF_ERROR(
        ReadBody(module_.AddComputation(std::string(name))));
    Computation& computation = module_.computations[current_];
    Attributes attributes;
    HLOFUZZ_RETURN_IF_ERROR(ReadPlainAttributes(attributes));
    computation.thread = Scanner(FindAttribute(attributes, "execution_thread"))
                             .QuotedString()
                             .value_or("");
    if (computation.thread == "main") computation.thread.clear();
    computations_[name] = current_;
    if (is_entry) module_.entry = current_;
    return absl::OkStatus();
  }

  absl::Status ReadBody(ComputationId id) {
    if (!scanner_.Eat('{')) return Expected("'{'");
    current_ = id;
    instructions_ = {};
    do {
      HLOFUZZ_RETURN_IF_ERROR(ReadInstruction());
    } while (!scanner_.Eat('}'));
    Computation& computation = module_.computations[id];
    if (computation.root == kNoId) {
      computation.root = computation.instructions.back();
    }
    return absl::OkStatus();
  }

  // Skips "to_apply={...}" for now, so that nesting needs no recursion.
  absl::StatusOr<ComputationId> DeferInlineBody() {
    if (inline_depth_ == kMaxInlineDepth) {
      return ErrorHere("computations nest deeper than the limit of ",
                       kMaxInlineDepth);
    }
    const int line = Line();
    const ComputationId id = module_.AddComputation("");
    inline_bodies_.push_back(
        {id, scanner_.position(), line, inline_depth_ + 1});
    if (scanner_.Group().empty()) return MissingValue("a computation");
    return id;
  }

  absl::Status ReadInlineBodies() {
    const int end_line = Line();
    const size_t end = scanner_.position();
    const auto jump = [&](size_t position, int line, int depth) {
      scanner_.Rewind(position);
      counted_ = position;
      line_ = line;
      inline_depth_ = depth;
    };
    while (!inline_bodies_.empty()) {
      const InlineBody body = inline_bodies_.back();
      inline_bodies_.pop_back();
      std::string name = absl::StrCat("inline.", body.id);
      while (computations_.contains(name)) name += '_';
      module_.computations[body.id].name = std::move(name);
      jump(body.position, body.line, body.depth);
      HLOFUZZ_RETURN_IF_ERROR(ReadBody(body.id));
    }
    jump(end, end_line, 0);
    return absl::OkStatus();
  }

  absl::Status ReadInstruction() {
    const bool is_root = scanner_.EatWord("ROOT");
    if (is_root && module_.computations[current_].root != kNoId) {
      return Error("a second ROOT");
    }
    const absl::string_view name = scanner_.Name();
    if (name.empty()) return Expected("an instruction");
    if (instructions_.contains(name)) {
      return Error("instruction ", name, " is defined twice");
    }
    if (!scanner_.Eat('=')) return Expected("'='");
    HLOFUZZ_ASSIGN_OR_RETURN(const InstructionId id, ReadExpression());
    module_[id].name = std::string(name);
    HLOFUZZ_RETURN_IF_ERROR(ReadAttributes(module_[id]));
    instructions_[name] = id;
    if (is_root) module_.computations[current_].root = id;
    return absl::OkStatus();
  }

  // Reads "shape opcode(operands)". `open_` holds the nested operations whose
  // operand lists haven't ended.
  absl::StatusOr<InstructionId> ReadExpression() {
    std::string shape = ScanShape(scanner_);
    const absl::string_view opcode = scanner_.Word();
    if (opcode.empty()) return Expected("a shape and an opcode");
    HLOFUZZ_RETURN_IF_ERROR(Open(std::move(shape), opcode));
    while (true) {
      if (!scanner_.Eat(')')) {
        if (!open_.back().operands.empty() && !scanner_.Eat(',')) {
          return Expected("',' or ')'");
        }
        HLOFUZZ_RETURN_IF_ERROR(ReadOperand());
        continue;
      }
      const InstructionId id = module_.Add(current_, std::move(open_.back()));
      open_.pop_back();
      if (open_.empty()) return id;
      module_[id].name = absl::StrCat(module_[id].opcode, ".anon");
      open_.back().operands.push_back(id);
    }
  }

  // Stops before the operands, or before the ")" that ends a literal.
  absl::Status Open(std::string shape, absl::string_view opcode) {
    if (module_.instructions.size() + open_.size() >= kMaxInstructions) {
      return ErrorHere("more than the limit of ", kMaxInstructions,
                       " instructions");
    }
    if (TupleDepth(shape) > kMaxTupleDepth) {
      return ErrorHere("tuples nest deeper than the limit of ", kMaxTupleDepth);
    }
    if (scanner_.Peek() != '(') return Expected("'(' after the opcode");
    Instruction& instruction = open_.emplace_back();
    instruction.line = Line();
    instruction.opcode = std::string(opcode);
    instruction.shape = std::move(shape);
    if (opcode != "parameter" && opcode != "constant") {
      scanner_.Eat('(');
      return absl::OkStatus();
    }
    const absl::string_view group = scanner_.Group();
    if (group.empty()) return MissingValue(opcode);
    instruction.literal = WithoutComments(group.substr(1, group.size() - 2));
    absl::StripAsciiWhitespace(&instruction.literal);
    scanner_.Rewind(scanner_.position() - 1);
    return absl::OkStatus();
  }

  absl::Status ReadOperand() {
    std::string shape = ScanShape(scanner_);
    const size_t start = scanner_.position();
    const absl::string_view name = scanner_.Name();
    if (scanner_.Peek() == '(' && !name.empty()) {
      return Open(std::move(shape), name);
    }
    HLOFUZZ_ASSIGN_OR_RETURN(InstructionId id, Resolve(name, start));
    while (scanner_.Eat('#')) {
      HLOFUZZ_ASSIGN_OR_RETURN(id, ReadTupleIndex(id));
    }
    const std::string& actual = module_[id].shape;
    if (!shape.empty() && !actual.empty() && !SameShape(shape, actual)) {
      return Error("operand ", name, " is ", actual, ", not ", shape);
    }
    open_.back().operands.push_back(id);
    return absl::OkStatus();
  }

  // Newer dumps write a get-tuple-element as "%tuple#1", where it is used.
  absl::StatusOr<InstructionId> ReadTupleIndex(InstructionId tuple) {
    std::vector<std::pair<std::string, InstructionId>>& elements =
        elements_[tuple];
    if (elements.empty() && IsTupleShape(module_[tuple].shape)) {
      for (std::string& shape : TupleElements(module_[tuple].shape))
        elements.emplace_back(std::move(shape), kNoId);
    }
    const int64_t index = scanner_.Integer().value_or(-1);
    if (index < 0 || index >= std::ssize(elements))
      return Error("'#' needs the number of an element of ",
                   module_[tuple].name);
    auto& [shape, id] = elements[index];
    if (id == kNoId) {
      id = module_.Add(
          current_,
          {.operands = {tuple},
           .line = Line(),
           .opcode = "get-tuple-element",
           .name = absl::StrCat("element.", module_.instructions.size()),
           .shape = shape,
           .attributes = {{"index", absl::StrCat(index)}}});
    }
    return id;
  }

  absl::StatusOr<InstructionId> Resolve(absl::string_view name, size_t start) {
    if (name.empty()) return Expected("the name of an instruction");
    const auto found = instructions_.find(name);
    if (found != instructions_.end()) return found->second;
    if (AtEnd()) return Expected("')'");
    scanner_.Rewind(start);
    return Error("no instruction named ", name,
                 " comes before this in its computation");
  }

  absl::Status ReadAttributes(Instruction& instruction) {
    while (scanner_.Eat(',')) {
      HLOFUZZ_ASSIGN_OR_RETURN(const auto key, ReadKey(instruction.attributes));
      if (key == "control-predecessors"
              ? !instruction.control_predecessors.empty()
              : std::ranges::count(instruction.callees, key, &Callee::role) >
                    0) {
        return Error("attribute ", key, " is given twice");
      }
      if (key == "control-predecessors") {
        HLOFUZZ_RETURN_IF_ERROR(ReadControlPredecessors(instruction));
      } else if (IsCalleeRole(key)) {
        HLOFUZZ_RETURN_IF_ERROR(ReadCallees(key, instruction));
      } else {
        const absl::string_view value = ReadSpacedValue();
        if (value.empty()) return MissingValue(key);
        Attributes& attributes = instruction.attributes;
        // Replica groups on a mesh may have a comma outside any brackets.
        if (key == "device_ids" && !attributes.empty() &&
            attributes.back().key == "replica_groups") {
          attributes.back().value += ", device_ids=" + WithoutComments(value);
        } else {
          attributes.push_back({std::string(key), WithoutComments(value)});
        }
      }
    }
    return absl::OkStatus();
  }

  // A few values have blanks in them, as in "literal=s32[2]{0} {1, 2}".
  absl::string_view ReadSpacedValue() {
    // XLA prints the padding of a scalar as nothing.
    if (!scanner_.LineContinues() && NextIsInstruction()) return "";
    scanner_.Peek();
    const size_t start = scanner_.position();
    size_t end = start;
    while (!scanner_.Value().empty()) {
      end = scanner_.position();
      if (!scanner_.LineContinues() || NextIsInstruction()) break;
      scanner_.Rewind(end);
    }
    scanner_.Rewind(end);
    return scanner_.Since(start);
  }

  absl::Status ReadControlPredecessors(Instruction& instruction) {
    if (!scanner_.Eat('{')) return Expected("'{'");
    absl::flat_hash_set<InstructionId> seen;
    while (!scanner_.Eat('}')) {
      if (!seen.empty() && !scanner_.Eat(',')) return Expected("',' or '}'");
      const size_t start = scanner_.position();
      HLOFUZZ_ASSIGN_OR_RETURN(const auto id, Resolve(scanner_.Name(), start));
      if (seen.insert(id).second) {
        instruction.control_predecessors.push_back(id);
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadCallees(absl::string_view role, Instruction& instruction) {
    const bool is_list = IsCalleeListRole(role);
    if (is_list && !scanner_.Eat('{')) return Expected("'{'");
    if (is_list && scanner_.Eat('}')) return absl::OkStatus();
    do {
      if (scanner_.Peek() == '{') {
        HLOFUZZ_ASSIGN_OR_RETURN(const ComputationId id, DeferInlineBody());
        instruction.callees.push_back({std::string(role), id});
        continue;
      }
      const absl::string_view name = scanner_.Name();
      if (name.empty()) return Expected("the name of a computation");
      const auto found = computations_.find(name);
      if (found == computations_.end()) {
        return Error("no computation named ", name, " comes before this");
      }
      instruction.callees.push_back({std::string(role), found->second});
    } while (is_list && scanner_.Eat(','));
    if (is_list && !scanner_.Eat('}')) return Expected("',' or '}'");
    return absl::OkStatus();
  }

  absl::string_view text_;
  absl::string_view source_;
  Scanner scanner_;
  int line_;
  size_t counted_ = 0;  // Where `line_` was last true.

  Module module_;
  ComputationId current_ = kNoId;
  std::vector<Instruction> open_;
  // For a tuple: the shape of each element, and what takes it out.
  absl::flat_hash_map<InstructionId,
                      std::vector<std::pair<std::string, InstructionId>>>
      elements_;
  std::vector<InlineBody> inline_bodies_;
  int inline_depth_ = 0;
  absl::flat_hash_map<absl::string_view, ComputationId> computations_;
  absl::flat_hash_map<absl::string_view, InstructionId> instructions_;
};

}  // namespace

absl::StatusOr<std::vector<Module>> ReadTextModules(absl::string_view text,
                                                    absl::string_view source) {
  text = WithoutByteOrderMark(text);
  if (TextHasMoreInstructionsThan(kMaxInstructions, text))
    return Invalid(source, ": more than the limit of ", kMaxInstructions,
                   " instructions");
  HLOFUZZ_RETURN_IF_ERROR(CheckCharacters(text, source));
  std::vector<Module> modules;
  const char* part_start = text.data();
  int first_line = 1;
  const auto read_part = [&](const char* part_end) -> absl::Status {
    TextReader reader(absl::string_view(part_start, part_end - part_start),
                      source, first_line);
    while (!reader.AtEnd()) {
      HLOFUZZ_ASSIGN_OR_RETURN(modules.emplace_back(), reader.ReadModule());
    }
    return absl::OkStatus();
  };
  int number = 0;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (absl::StripAsciiWhitespace(line) != "// -----") continue;
    HLOFUZZ_RETURN_IF_ERROR(read_part(line.data()));
    part_start = line.data();
    first_line = number;
  }
  HLOFUZZ_RETURN_IF_ERROR(read_part(text.data() + text.size()));
  if (modules.empty()) return Invalid(source, ": holds no module");
  return modules;
}

absl::StatusOr<Module> ReadText(absl::string_view text,
                                absl::string_view source) {
  HLOFUZZ_ASSIGN_OR_RETURN(auto modules, ReadTextModules(text, source));
  if (modules.size() > 1) {
    return Invalid(source, ": holds ", modules.size(), " modules, not one");
  }
  return std::move(modules.front());
}

}  // namespace hlofuzz
