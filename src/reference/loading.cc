#include "reference/loading.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/wire.pb.h"
#include "reference/reachability.h"

namespace hlofuzz::reference {
namespace {

using IdMap = std::map<int64_t, int32_t>;

int32_t Find(const IdMap& ids, int64_t id) {
  return ids.contains(id) ? ids.at(id) : kNoId;
}

std::string ThreadNamed(const std::string& name) {
  return name == "main" ? "" : name;
}

void ReadComputation(const wire::Computation& proto, ComputationId id,
                     const wire::Module& whole, const IdMap& computations,
                     ProtoGraph& graph) {
  // Newer XLA puts the computation's id above bit 32 of an instruction's.
  const auto local = [&](int64_t written) {
    return written >> 32 == proto.id() ? written & 0xffffffff : written;
  };
  Module& module = graph.module;
  IdMap ids;
  for (const wire::Instruction& member : proto.instructions()) {
    const InstructionId added =
        module.Add(id, {.opcode = member.opcode(), .name = member.name()});
    if (member.opcode() == "parameter")
      module[added].literal = absl::StrCat(member.parameter_number());
    if (!ids.emplace(local(member.id()), added).second) {
      graph.repeated_id = "two instructions have one id";
    }
  }
  const auto translate = [&](const auto& list) {
    std::vector<InstructionId> found;
    for (int64_t written : list) found.push_back(Find(ids, local(written)));
    return found;
  };
  Computation& computation = module.computations[id];
  for (int i = 0; i < proto.instructions_size(); ++i) {
    const wire::Instruction& member = proto.instructions(i);
    Instruction& instruction = module[computation.instructions[i]];
    for (auto input : translate(member.operand_ids())) {
      instruction.operands.push_back(input);
    }
    for (auto input : translate(member.control_predecessor_ids())) {
      instruction.control_predecessors.push_back(input);
    }
    for (int64_t written : member.called_computation_ids()) {
      const ComputationId callee = Find(computations, written);
      instruction.callees.push_back({"", callee});
      if (member.opcode() == "fusion" && callee != kNoId) {
        module.computations[callee].is_fusion = true;
      }
    }
  }
  computation.root = Find(ids, local(proto.root_id()));
  computation.is_fusion |= proto.is_fusion_computation();
  computation.thread = ThreadNamed(proto.execution_thread());
  if (const auto& sequences = whole.schedule().sequences();
      sequences.count(proto.id()) > 0) {
    (*graph.schedule)[id] =
        translate(sequences.at(proto.id()).instruction_ids());
  }
}

// A loader may move all that an async-start calls to the thread that it names.
// A computation that names another one gets a thread of its own, so that it
// needs no sequence and its sequence obliges no other.
void SetDisputedThreadsApart(const wire::Module& proto,
                             const IdMap& computations, Module& module) {
  Graph callees;
  for (const Instruction& caller : module.instructions) {
    for (const Callee& callee : caller.callees)
      callees.AddEdge(callee.id, caller.parent);
  }
  for (const wire::Computation& computation : proto.computations()) {
    for (const wire::Instruction& start : computation.instructions()) {
      if (start.opcode() != "async-start" ||
          start.called_computation_ids().empty())
        continue;
      const std::string thread = ThreadNamed(start.async_execution_thread());
      for (ComputationId id : callees.Ancestors(
               Find(computations, start.called_computation_ids(0)))) {
        if (id != kNoId && module.computations[id].thread != thread)
          module.computations[id].thread = absl::StrCat("disputed ", id);
      }
    }
  }
}

uint64_t Digest(std::vector<uint64_t> parts, bool in_order, uint64_t salt) {
  if (!in_order) std::ranges::sort(parts);
  return StableHash(absl::StrJoin(parts, " "), salt);
}

}  // namespace

Fault FindGraphFault(const Module& module) {
  if (module.entry == kNoId) return "the module has no entry";
  Graph edges, calls;
  for (ComputationId id = 0; id < module.computations.size(); ++id) {
    const auto is_member = [&](InstructionId member) {
      return module.HasInstruction(member) && module[member].parent == id;
    };
    const Computation& computation = module.computations[id];
    if (!is_member(computation.root)) return computation.name + " has no root";
    for (InstructionId member : computation.instructions) {
      if (!is_member(member)) return computation.name + " lists a stranger";
      const Instruction& user = module[member];
      for (const IdList& inputs : {user.operands, user.control_predecessors}) {
        for (InstructionId input : inputs) {
          if (!is_member(input)) return user.name + " has a dangling input";
          edges.AddEdge(input, member);
        }
      }
      for (const Callee& callee : user.callees) {
        if (callee.id == kNoId) return user.name + " has a dangling callee";
        calls.AddEdge(id, callee.id);
      }
    }
  }
  if (edges.HasCycle()) return "instructions depend on each other in a cycle";
  if (calls.HasCycle()) return "computations call in a cycle";
  return std::nullopt;
}

std::optional<ProtoGraph> GraphOfProto(absl::string_view bytes) {
  wire::Module proto;
  if (!ParseBinary(bytes, proto)) return std::nullopt;
  ProtoGraph graph;
  if (proto.has_schedule()) graph.schedule.emplace();
  IdMap computations;
  for (const wire::Computation& computation : proto.computations()) {
    const ComputationId id = graph.module.AddComputation(computation.name());
    if (!computations.emplace(computation.id(), id).second) {
      graph.repeated_id = "two computations have one id";
    }
  }
  graph.module.entry = Find(computations, proto.entry_computation_id());
  for (ComputationId id = 0; id < proto.computations_size(); ++id) {
    ReadComputation(proto.computations(id), id, proto, computations, graph);
  }
  SetDisputedThreadsApart(proto, computations, graph.module);
  for (const Instruction& caller : graph.module.instructions) {
    for (const Callee& callee : caller.callees) {
      if (callee.id != kNoId && caller.opcode != "fusion" &&
          graph.module.computations[callee.id].is_fusion) {
        graph.schedule.reset();
      }
    }
  }
  return graph;
}

Fingerprints::Fingerprints(const Module& module)
    : instructions_(module.instructions.size()),
      computations_(module.computations.size()) {
  const auto of_all = [&](const auto& ids) {
    std::vector<uint64_t> parts;
    for (InstructionId id : ids) parts.push_back(instructions_[id]);
    return parts;
  };
  const std::vector<ComputationId> order = *CalleesFirst(module);
  for (ComputationId id : order) {
    const std::vector<InstructionId> members = *TopologicalOrder(module, id);
    for (InstructionId member : members) {
      const Instruction& instruction = module[member];
      // The order of a proto, which text spells as roles.
      std::vector<uint64_t> callees;
      for (const Callee& callee : instruction.callees) {
        const bool first =
            IsOneOf(callee.role, {"body", "select", "true_computation"});
        callees.insert(first ? callees.begin() : callees.end(),
                       computations_[callee.id]);
      }
      const std::string& name = instruction.name;
      uint64_t digest = StableHash(absl::StrCat(
          instruction.opcode, " ",
          instruction.opcode == "parameter" ? instruction.literal : "", " ",
          name.substr(0, name.find('.'))));
      digest = Digest(of_all(instruction.operands), true, digest);
      digest = Digest(of_all(instruction.control_predecessors), false, digest);
      instructions_[member] = Digest(callees, true, digest);
    }
    computations_[id] = Digest(of_all(members), false,
                               instructions_[module.computations[id].root]);
  }
}

}  // namespace hlofuzz::reference
