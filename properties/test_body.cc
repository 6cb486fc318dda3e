#include "properties/test_body.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "hlo/text/format.h"
#include "properties/deaths.h"

namespace hlofuzz {
namespace {

constexpr TestHelper kFindHelper = {R"(
HloInstruction* Find(const HloModule& module, absl::string_view name) {
  for (HloComputation* computation : module.computations()) {
    for (HloInstruction* instruction : computation->instructions()) {
      if (instruction->name() == name) return instruction;
    }
  }
  return nullptr;
}
)"};

}  // namespace

const TestHelper kHasPathHelper = {R"(
bool HasPath(const HloInstruction* from, const HloInstruction* to,
             bool by_operands = true, bool by_control_edges = true) {
  std::set<const HloInstruction*> seen;
  std::vector<const HloInstruction*> pending = {to};
  while (!pending.empty()) {
    const HloInstruction* next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second) continue;
    for (const HloInstruction* input : next->operands()) {
      if (by_operands) pending.push_back(input);
    }
    for (const HloInstruction* input : next->control_predecessors()) {
      if (by_control_edges) pending.push_back(input);
    }
  }
  return seen.count(from) > 0;
}
)"};

std::string StringLiteral(absl::string_view text) {
  return absl::StrCat("\"", absl::CEscape(text), "\"");
}

std::string TextLiteral(absl::string_view text) {
  if (std::ranges::all_of(
          text, [](char c) { return c == '\n' || absl::ascii_isprint(c); }) &&
      !absl::StrContains(text, ")hlo\"")) {
    return absl::StrCat("R\"hlo(", text, ")hlo\"");
  }
  return absl::StrCat("std::string(", StringLiteral(text), ", ", text.size(),
                      ")");
}

bool TestBody::Checks(std::initializer_list<absl::string_view> rules) const {
  const std::string& broken = failure_.rule;
  return IsOneOf(broken, rules) ||
         IsOneOf(broken, {kCrash.id, kHang.id, kOutOfMemory.id, kLeak.id});
}

void TestBody::Indent(absl::string_view code) {
  // A raw string's lines must stay as they are.
  if (absl::StrContains(code, "R\"hlo(")) {
    absl::StrAppend(&text_, "  ", code, "\n");
    return;
  }
  for (absl::string_view line : absl::StrSplit(code, '\n', absl::SkipEmpty())) {
    absl::StrAppend(&text_, "  ", line, "\n");
  }
}

void TestBody::ParseModule(bool scheduled) {
  Module module = test_case().module;
  module.is_scheduled |= scheduled;
  Include("xla/hlo/ir/hlo_module.h");
  Include("xla/hlo/parser/hlo_parser.h");
  Say("const std::string text = $0;", TextLiteral("\n" + WriteText(module)));
  Say("auto module = ParseAndReturnUnverifiedModule(text).value();");
}

std::string TestBody::Get(absl::string_view instruction) {
  Use(kFindHelper);
  return absl::StrCat("Find(*module, ", StringLiteral(instruction), ")");
}

std::string TestBody::GetAll(absl::Span<const std::string> instructions) {
  std::vector<std::string> found;
  for (const std::string& name : instructions) found.push_back(Get(name));
  return absl::StrCat("std::vector<HloInstruction*>{",
                      absl::StrJoin(found, ", "), "}");
}

std::string TestBody::GetComputation(absl::string_view name) const {
  return absl::StrCat("module->GetComputationWithName(", StringLiteral(name),
                      ")");
}

std::string TestBody::ChosenThreads() const {
  std::vector<std::string> threads = test_case().AllSettings(Verb::kOnlyThread);
  for (std::string& thread : threads)
    thread = absl::StrCat("absl::string_view(", StringLiteral(thread), ")");
  return absl::StrCat("{", absl::StrJoin(threads, ", "), "}");
}

std::string TestBody::Creation(const Step& step, const Instruction& added) {
  const auto names = absl::MakeSpan(step.arguments).subspan(step.ListStart());
  const std::string shape =
      absl::StrCat("ParseShape(", StringLiteral(added.shape), ").value()");
  const std::string& opcode = added.opcode;
  if (opcode == "constant") {
    Include("xla/literal_util.h");
    return "CreateConstant(LiteralUtil::Zero(F32))";
  }
  if (opcode == "negate")
    return absl::Substitute("CreateUnary($0, HloOpcode::kNegate, $1)", shape,
                            Get(names[0]));
  if (opcode == "add") {
    return absl::Substitute("CreateBinary($0, HloOpcode::kAdd, $1, $2)", shape,
                            Get(names[0]), Get(names[1]));
  }
  if (opcode == "tuple")
    return absl::Substitute("CreateTuple($0)", GetAll(names));
  if (opcode == "custom-call")
    return absl::Substitute("CreateCustomCall($0, $1, \"op\")", shape,
                            GetAll(names));
  return absl::Substitute(
      opcode == "call"
          ? "CreateCall($0, $1, $2)"
          : "CreateFusion($0, HloInstruction::FusionKind::kLoop, $1, $2)",
      shape, GetAll(names), GetComputation(step.arguments[3]));
}

absl::StatusOr<Edit> TestBody::MakeEdit(const Step& step) {
  HLOFUZZ_ASSIGN_OR_RETURN(const Edit edit, editor_.Apply(step));
  const Module& module = editor_.module();
  const std::vector<std::string>& words = step.arguments;
  const std::string parent =
      GetComputation(module.computations[edit.computation].name);
  const auto must_succeed = [&](const std::string& call) {
    Say("ASSERT_EQ($0, absl::OkStatus());", call);
  };
  switch (step.verb) {
    case Verb::kRemove:
      must_succeed(Get(words[0]) + "->DropAllControlDeps()");
      must_succeed(
          absl::Substitute("$0->RemoveInstruction($1)", parent, Get(words[0])));
      break;
    case Verb::kSetOperand:
      must_succeed(absl::Substitute("$0->ReplaceOperandWith($1, $2)",
                                    Get(words[0]), edit.operand_index,
                                    Get(words[2])));
      break;
    case Verb::kAddControl:
    case Verb::kRemoveControl:
      must_succeed(absl::Substitute(
          "$0->$1ControlDependencyTo($2)", Get(words[0]),
          step.verb == Verb::kAddControl ? "Add" : "Remove", Get(words[1])));
      break;
    case Verb::kSetRoot:
      Say("$0->set_root_instruction($1);", parent, Get(words[0]));
      break;
    case Verb::kAddComputation:
      Say(R"({
  HloComputation::Builder builder($0);
  builder.AddInstruction(HloInstruction::CreateParameter(0, ParseShape("f32[]").value(), $1));
  module->AddEmbeddedComputation(builder.Build());
})",
          StringLiteral(words[0]), StringLiteral(words[1]));
      break;
    case Verb::kRemoveComputation:
      must_succeed(
          absl::Substitute("module->RemoveEmbeddedComputation($0)", parent));
      break;
    default:
      Say("$0\n    ->AddInstruction(HloInstruction::$1)\n    "
          "->SetAndSanitizeName($2);",
          parent, Creation(step, module[edit.target]), StringLiteral(words[1]));
  }
  return edit;
}

}  // namespace hlofuzz
