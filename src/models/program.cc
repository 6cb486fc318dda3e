#include "models/program.h"

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/dump/source_lines.h"
#include "hlo/graph.h"
#include "hlo/mesh/collectives.h"
#include "hlo/mesh/from_shardy.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"
#include "hlo/text/format.h"
#include "hlo/text/scanner.h"
#include "models/operations.h"
#include "models/tuples.h"

namespace hlofuzz::models {

namespace {

constexpr int64_t kMostInlinedInstructions = 1'000'000;

// The debug tables would make every piece of the program large.
void KeepOnlySourceLines(Module& module, const std::string& path) {
  const std::vector<std::string> lines = SourceLinesOf(module, path);
  module.debug_tables.clear();
  for (size_t id = 0; id < lines.size(); ++id) {
    EraseAttribute(module[id].attributes, "metadata");
    const size_t colon = lines[id].rfind(':');
    if (colon == std::string::npos) continue;
    module[id].attributes.push_back(
        {"metadata",
         absl::StrCat("{source_file=", Quoted(lines[id].substr(0, colon)),
                      " source_line=", lines[id].substr(colon + 1), "}")});
  }
}

// Both attributes name a parameter as "(NUMBER, {".
std::vector<std::string> DonatedParameters(const Module& module) {
  const std::vector<InstructionId> parameters =
      ParametersOf(module, module.entry);
  std::vector<std::string> names;
  for (const char* key : {"input_output_alias", "buffer_donor"}) {
    for (absl::string_view entry :
         absl::StrSplit(FindAttribute(module.attributes, key), '(')) {
      const int64_t number = Scanner(entry).Integer().value_or(-1);
      if (number >= 0 && number < std::ssize(parameters))
        names.push_back(module[parameters[number]].name);
    }
  }
  return names;
}

// Other results can then be added, with open shardings.
void ConstrainResults(Module& module) {
  const InstructionId root = module.computations[module.entry].root;
  const auto shardings =
      ReadShardings(FindAttribute(module[root].attributes, "sharding"));
  if (module[root].opcode != "tuple" || !shardings ||
      shardings->size() != module[root].operands.size())
    return;
  for (size_t i = 0; i < shardings->size(); ++i) {
    const InstructionId result = module[root].operands[i];
    if ((*shardings)[i] == Sharding()) continue;
    Instruction constraint = ShardingCall(
        kConstraint, result, module[result].shape, &(*shardings)[i]);
    constraint.name = "result";
    const InstructionId added = module.Add(module.entry, std::move(constraint));
    module[root].operands[i] = added;
  }
}

// A manual region stays a call.
absl::Status InlineCalls(Module& module) {
  Compact(module);
  for (ComputationId computation : module.ComputationIds()) {
    absl::flat_hash_map<InstructionId, InstructionId> same;
    std::vector<InstructionId>& members =
        module.computations[computation].instructions;
    for (InstructionId id : std::exchange(members, {})) {
      for (InstructionId& operand : module[id].operands)
        operand = same[operand];
      same[id] = ElementIfOfTuple(module, id);
      const IdList operands = module[id].operands;
      if (module[id].opcode != "call" ||
          std::ranges::any_of(operands, [&](InstructionId each) {
            return IsCustomCall(module[each], kToShard);
          })) {
        members.push_back(id);
        continue;
      }
      if (module[id].callees.size() != 1)
        return Invalid(module[id].name, " needs one callee");
      const ComputationId callee = module[id].callees[0].id;
      const std::vector<InstructionId> parameters =
          ParametersOf(module, callee);
      if (parameters.size() != operands.size())
        return Invalid(module[id].name, " doesn't fit its callee");
      absl::flat_hash_map<InstructionId, InstructionId> copies;
      for (size_t i = 0; i < operands.size(); ++i)
        copies[parameters[i]] = operands[i];
      for (InstructionId member : module.computations[callee].instructions) {
        if (copies.contains(member)) continue;
        Instruction copy = module[member];
        for (InstructionId& operand : copy.operands) operand = copies[operand];
        const InstructionId added = module.Add(computation, std::move(copy));
        copies[member] = ElementIfOfTuple(module, added);
      }
      same[id] = copies[module.computations[callee].root];
      module[id].parent = kNoId;
      if (std::ssize(module.instructions) > kMostInlinedInstructions)
        return Skip("it has over ",
                    Counted(kMostInlinedInstructions, "instruction"),
                    " once its calls are inlined");
    }
    module.computations[computation].root =
        same[module.computations[computation].root];
  }
  return absl::OkStatus();
}

// A callback needs the process that made the program, and a dump leaves out
// large constants.
absl::Status AddStandIns(Program& program) {
  Module& module = program.module;
  const int64_t parameters = std::ssize(ParametersOf(module, module.entry));
  for (InstructionId id = 0, end = module.instructions.size(); id < end; ++id) {
    const Instruction old = {.parent = module[id].parent,
                             .name = module[id].name,
                             .shape = module[id].shape};
    const bool is_callback = absl::StrContains(
        FindAttribute(module[id].attributes, "custom_call_target"), "callback");
    if (old.parent == kNoId || !(is_callback || IsElidedConstant(module[id])))
      continue;
    const auto arrays = ArraysOf(old.shape);
    if (!arrays || (!arrays->empty() && old.parent != module.entry))
      return Skip(
          "a loop or branch has ",
          is_callback ? "a callback" : "a constant whose values were left out");
    const InstructionId value =
        AddValue(module, old.parent, old.shape, [&](const std::string& shape) {
          return AddParameter(module, module.entry, shape,
                              parameters + program.stand_ins++);
        });
    module[id] = old;
    module[id].opcode =
        module[value].opcode == "parameter" ? "reshape" : module[value].opcode;
    module[id].operands = module[value].opcode == "parameter"
                              ? IdList{value}
                              : module[value].operands;
    program.stablehlo.clear();
  }
  return absl::OkStatus();
}

absl::Status CheckCanRun(const Module& module) {
  if (IsCompilerOutput(module))
    return Skip(
        "it is what the compiler has made; of a dump, the file before "
        "optimizations is the program");
  if (DevicesOf(module).replicas > 1)
    return Skip("it has several replicas, as from an old pmap");
  for (const Instruction& instruction : module.instructions) {
    if (IsOneOf(instruction.opcode, {"domain", "infeed", "outfeed"}) ||
        MustBeContinued(instruction) ||
        !instruction.control_predecessors.empty())
      return Skip("a program with ",
                  instruction.control_predecessors.empty() ? instruction.opcode
                                                           : "control edges",
                  " isn't run");
    if (instruction.shape.empty())
      return Skip("the shape of ", instruction.name, " is left out");
  }
  IdList ends = {module.computations[module.entry].root};
  std::ranges::copy(ParametersOf(module, module.entry),
                    std::back_inserter(ends));
  if (std::ranges::any_of(
          ends, [&](InstructionId id) { return !ArraysOf(module[id].shape); }))
    return Skip(
        "an argument or a result has a dynamic shape, or a type that isn't "
        "evaluated");
  return CheckDeviceLimit(module);
}

}  // namespace

absl::StatusOr<Program> Program::Of(Module given, const std::string& path,
                                    std::string stablehlo) {
  HLOFUZZ_RETURN_IF_ERROR(CheckCanRun(given));
  Program program = {.module = std::move(given),
                     .stablehlo = std::move(stablehlo)};
  Module& module = program.module;
  program.donated = DonatedParameters(module);
  KeepOnlySourceLines(module, path);
  HLOFUZZ_ASSIGN_OR_RETURN(program.shardy_mesh, MoveFromShardy(module));
  for (Instruction& instruction : module.instructions) {
    if (DevicesOf(module).partitions == 1)
      EraseAttribute(instruction.attributes, "sharding");
    // Not every spelling survives the way back to StableHLO.
    if (const auto groups = ReadDeviceGroups(
            FindAttribute(instruction.attributes, "replica_groups"));
        groups && !groups->empty())
      SetAttribute(instruction.attributes, "replica_groups",
                   WriteDeviceGroups(*groups));
    if (instruction.parent == module.entry &&
        instruction.opcode == "parameter" &&
        absl::StrContains(instruction.shape, "token"))
      program.stablehlo.clear();
  }
  ConstrainResults(module);
  HLOFUZZ_RETURN_IF_ERROR(InlineCalls(module));
  HLOFUZZ_RETURN_IF_ERROR(AddStandIns(program));
  MakeFlatEntry(module, module.entry);
  if (DevicesOf(module).partitions > 1)
    HLOFUZZ_RETURN_IF_ERROR(CheckShardings(module));
  return program;
}

std::string WriteProgram(const Program& program) {
  Module module = program.module;
  std::vector<std::string> donors;
  for (InstructionId id : ParametersOf(module, module.entry)) {
    if (std::ranges::count(program.donated, module[id].name) > 0)
      donors.push_back(absl::StrCat("(", module[id].literal, ", {})"));
  }
  if (!donors.empty())
    SetAttribute(module.attributes, "buffer_donor",
                 absl::StrCat("{ ", absl::StrJoin(donors, ", "), " }"));
  return WriteText(module);
}

bool IsCompilerOutput(const Module& module) {
  return module.is_scheduled ||
         std::ranges::any_of(
             module.instructions, [](const Instruction& instruction) {
               return IsOneOf(instruction.opcode, {"bitcast", "fusion"});
             });
}

std::vector<ArrayShape> ParameterShapesOf(const Module& module) {
  std::vector<ArrayShape> shapes;
  for (InstructionId id : ParametersOf(module, module.entry))
    std::ranges::copy(
        ArgumentShapes(module[id].shape).value_or(std::vector<ArrayShape>()),
        std::back_inserter(shapes));
  return shapes;
}

uint64_t FingerprintOf(const Program& program) {
  const Module& module = program.module;
  // So that the order of the lines doesn't count either.
  std::vector<uint64_t> hashes(module.instructions.size());
  for (InstructionId id = 0; id < std::ssize(hashes); ++id) {
    const Instruction& instruction = module[id];
    std::string text = absl::StrCat(instruction.opcode, " ", instruction.shape,
                                    " ", instruction.literal);
    for (const auto& [key, value] : instruction.attributes) {
      if (key != "metadata") absl::StrAppend(&text, " ", key, "=", value);
    }
    for (InstructionId operand : instruction.operands)
      absl::StrAppend(&text, " ", hashes[operand]);
    for (const Callee& callee : instruction.callees)
      absl::StrAppend(&text, " ", hashes[module.computations[callee.id].root]);
    hashes[id] = StableHash(text);
  }
  return StableHash(absl::StrJoin(program.shardy_mesh, ".") +
                        absl::StrCat(" ", program.donated.size(), " ",
                                     DevicesOf(module).partitions),
                    hashes[module.computations[module.entry].root]);
}

}  // namespace hlofuzz::models
