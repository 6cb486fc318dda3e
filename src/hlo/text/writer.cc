#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "hlo/element_type.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/text/format.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {
namespace {

// XLA's lexer takes a reserved word for a name only after a "%".
void AppendName(absl::string_view name, std::string& out) {
  if (FindElementType(name) != nullptr ||
      IsOneOf(name, {"true", "false", "inf", "nan", "HloModule", "ENTRY",
                     "ROOT", "maximal", "replicated", "manual", "unknown",
                     "last_tile_dim_replicate", "shard_as", "shard_like"})) {
    out += '%';
  }
  absl::StrAppend(&out, name);
}

void AppendNames(const Module& module, IdSpan ids, std::string& out) {
  for (size_t i = 0; i < ids.size(); ++i) {
    if (i > 0) out += ", ";
    AppendName(module[ids[i]].name, out);
  }
}

void AppendAttributes(const Attributes& attributes, std::string& out) {
  for (const Attribute& attribute : attributes) {
    absl::StrAppend(&out, ", ", attribute.key, "=", attribute.value);
  }
}

void AppendCallees(const Module& module, const std::vector<Callee>& callees,
                   std::string& out) {
  for (size_t i = 0; i < callees.size(); ++i) {
    const std::string& role = callees[i].role;
    const bool is_list = IsCalleeListRole(role);
    out += ", ";
    if (!is_list || i == 0 || callees[i - 1].role != role) {
      absl::StrAppend(&out, role, is_list ? "={" : "=");
    }
    AppendName(module.computations[callees[i].id].name, out);
    if (is_list && (i + 1 == callees.size() || callees[i + 1].role != role)) {
      out += '}';
    }
  }
}

void AppendInstruction(const Module& module, InstructionId id,
                       std::string& out) {
  const Instruction& instruction = module[id];
  AppendName(instruction.name, out);
  absl::StrAppend(&out, " = ", instruction.shape,
                  instruction.shape.empty() ? "" : " ", instruction.opcode, "(",
                  instruction.literal);
  AppendNames(module, instruction.operands, out);
  out += ')';
  AppendAttributes(instruction.attributes, out);
  AppendCallees(module, instruction.callees, out);
  if (!instruction.control_predecessors.empty()) {
    out += ", control-predecessors={";
    AppendNames(module, instruction.control_predecessors, out);
    out += '}';
  }
}

void AppendComputation(const Module& module, ComputationId id,
                       std::string& out) {
  const Computation& computation = module.computations[id];
  if (id == module.entry) out += "ENTRY ";
  AppendName(computation.name, out);
  out += " {\n";
  const std::vector<InstructionId> order = *TopologicalOrder(module, id);
  for (InstructionId member : order) {
    out += member == computation.root ? "  ROOT " : "  ";
    AppendInstruction(module, member, out);
    out += '\n';
  }
  out += '}';
  if (!computation.thread.empty()) {
    absl::StrAppend(&out, ", execution_thread=", Quoted(computation.thread));
  }
  out += '\n';
}

}  // namespace

std::string WriteText(const Module& module) {
  std::string out = "HloModule ";
  AppendName(module.name, out);
  if (module.is_scheduled) out += ", is_scheduled=true";
  AppendAttributes(module.attributes, out);
  out += '\n';
  for (const DebugTable& table : module.debug_tables) {
    absl::StrAppend(&out, table.name, "\n");
    for (size_t i = 0; i < table.rows.size(); ++i) {
      absl::StrAppend(&out, i + 1, " ", table.rows[i], "\n");
    }
  }
  const std::vector<ComputationId> order = *CalleesFirst(module);
  for (ComputationId id : order) AppendComputation(module, id, out);
  return out;
}

std::string WriteLoadableText(const Module& module) {
  return HasElidedConstant(module) ? WriteText(WithoutElidedConstants(module))
                                   : WriteText(module);
}

std::string WriteInstruction(const Module& module, InstructionId id) {
  std::string out;
  AppendInstruction(module, id, out);
  return out;
}

}  // namespace hlofuzz
