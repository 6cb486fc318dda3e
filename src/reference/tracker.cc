#include "reference/tracker.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "reference/reachability.h"

namespace hlofuzz::reference {
namespace {

Fault FindOperationFault(const Logs& logs, const session::Operation& operation,
                         int position) {
  static const std::map<std::string, int> kCallees = {
      {"call", 1}, {"map", 1}, {"reduce", 1}, {"while", 2}};
  const std::string& opcode = operation.opcode();
  const bool is_word = std::ranges::all_of(opcode, [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '-';
  });
  if (!is_word || IsOneOf(opcode, {"", "fusion", "domain"})) {
    return "the opcode is invalid";
  }
  if (operation.callees_size() !=
      (kCallees.contains(opcode) ? kCallees.at(opcode) : 0)) {
    return opcode + " has the wrong number of callees";
  }
  for (int64_t operand : operation.operands()) {
    if (operand < 0 || operand >= position ||
        IsOneOf(opcode, {"parameter", "constant"})) {
      return opcode + " has an invalid operand";
    }
  }
  for (const session::Pin& pin : operation.callees()) {
    if (!logs.contains(pin.handle())) return "a handle dangles";
    if (pin.version() < 1 || pin.version() > logs.at(pin.handle()).log_size()) {
      return "a version is outside its log";
    }
  }
  return std::nullopt;
}

// The operations that a version's computation must have, in order.
std::vector<int> KeptOperations(const session::Computation& source, int version,
                                bool include_unused_parameters) {
  std::vector<int> kept;
  for (int i = 0; i < version; ++i) {
    bool keep = include_unused_parameters || i == version - 1 ||
                source.log(i).opcode() != "parameter";
    for (int user = i + 1; user < version && !keep; ++user) {
      keep = std::ranges::count(source.log(user).operands(), i) > 0;
    }
    if (keep) kept.push_back(i);
  }
  return kept;
}

bool IsTranslation(const session::Operation& operation,
                   const std::string& literal, const IdList& operands,
                   const Instruction& instruction) {
  Attributes attributes;
  for (const session::Attribute& attribute : operation.attributes()) {
    attributes.push_back({attribute.key(), attribute.value()});
  }
  std::string roles;
  for (const Callee& callee : instruction.callees) roles += callee.role + " ";
  return instruction.opcode == operation.opcode() &&
         instruction.shape == operation.shape() &&
         instruction.literal == literal && instruction.operands == operands &&
         instruction.attributes == attributes &&
         instruction.control_predecessors.empty() &&
         roles == std::vector{"", "to_apply ",
                              "condition body "}[operation.callees_size()];
}

}  // namespace

Fault Append(Logs& logs, int64_t handle, session::Operation operation) {
  for (session::Pin& pin : *operation.mutable_callees()) {
    if (!logs.contains(pin.handle())) return "a handle dangles";
    if (Reached(logs, pin.handle()).contains(handle)) {
      return "the call closes a cycle";
    }
    pin.set_version(logs[pin.handle()].log_size());
  }
  Fault fault = FindOperationFault(logs, operation, logs[handle].log_size());
  if (!fault) *logs[handle].add_log() = operation;
  return fault;
}

std::set<int64_t> Reached(const Logs& logs, int64_t handle) {
  std::set<int64_t> reached;
  for (std::vector<int64_t> pending = {handle}; !pending.empty();) {
    const int64_t next = pending.back();
    pending.pop_back();
    if (!reached.insert(next).second) continue;
    for (const session::Operation& operation : logs.at(next).log()) {
      for (const auto& pin : operation.callees()) {
        pending.push_back(pin.handle());
      }
    }
  }
  return reached;
}

session::SessionModule Snapshot(const Logs& logs, int64_t handle) {
  session::SessionModule snapshot;
  *snapshot.mutable_entry() = logs.at(handle);
  for (int64_t other : Reached(logs, handle)) {
    if (other != handle) *snapshot.add_embedded() = logs.at(other);
  }
  return snapshot;
}

Logs LogsOf(const session::SessionModule& snapshot) {
  Logs logs = {{snapshot.entry().handle(), snapshot.entry()}};
  for (const auto& other : snapshot.embedded()) logs[other.handle()] = other;
  return logs;
}

Fault FindSnapshotFault(const session::SessionModule& snapshot) {
  if (!snapshot.has_entry()) return "it has no entry";
  const Logs logs = LogsOf(snapshot);
  if (logs.size() <= snapshot.embedded_size()) return "a handle is repeated";
  const auto node = [&](int64_t handle) {
    return std::distance(logs.begin(), logs.find(handle));
  };
  Graph calls;
  for (const auto& [handle, computation] : logs) {
    for (int i = 0; i < computation.log_size(); ++i) {
      if (Fault fault = FindOperationFault(logs, computation.log(i), i)) {
        return fault;
      }
      for (const session::Pin& pin : computation.log(i).callees()) {
        calls.AddEdge(node(handle), node(pin.handle()));
      }
    }
  }
  return calls.HasCycle() ? Fault("its calls form a cycle") : std::nullopt;
}

std::map<int64_t, uint64_t> FingerprintsOf(const Logs& logs) {
  std::map<int64_t, uint64_t> done;
  for (size_t before = 1; before != done.size();) {
    before = done.size();
    for (const auto& [handle, computation] : logs) {
      if (done.contains(handle)) continue;
      session::Computation copy = computation;
      copy.clear_handle();
      bool ready = true;
      for (session::Operation& operation : *copy.mutable_log()) {
        for (session::Pin& pin : *operation.mutable_callees()) {
          ready = ready && done.contains(pin.handle());
          if (ready) pin.set_handle(done[pin.handle()]);
        }
      }
      if (ready) done[handle] = StableHash(copy.SerializeAsString());
    }
  }
  return done;
}

Fault FindBuildFault(const Logs& logs, const session::Pin& entry,
                     bool include_unused_parameters, const Module& built) {
  using Version = std::pair<int64_t, int64_t>;
  std::map<Version, ComputationId> ids = {
      {{entry.handle(), entry.version()}, built.entry}};
  std::vector<Version> pending = {ids.begin()->first};
  std::set<ComputationId> matched;
  while (!pending.empty()) {
    const auto [handle, version] = pending.back();
    pending.pop_back();
    const std::string place =
        absl::StrCat("version ", version, " of computation ", handle);
    const ComputationId id = ids[{handle, version}];
    if (!built.HasComputation(id) || !matched.insert(id).second) {
      return place + " has no computation of its own";
    }
    const auto& members = built.computations[id].instructions;
    const std::vector<int> kept =
        KeptOperations(logs.at(handle), version,
                       include_unused_parameters || id != built.entry);
    if (members.size() != kept.size()) {
      return place + " has " + Counted(members.size(), "instruction");
    }
    if (built.computations[id].root != members.back()) {
      return place + " has another root";
    }
    std::map<int64_t, InstructionId> made;
    int parameters = 0;
    for (int position : kept) {
      const session::Operation& operation = logs.at(handle).log(position);
      IdList operands;
      for (int64_t input : operation.operands()) {
        operands.push_back(made.at(input));
      }
      const InstructionId member = members[made.size()];
      made[position] = member;
      if (!IsTranslation(operation,
                         operation.opcode() == "parameter"
                             ? absl::StrCat(parameters++)
                             : operation.literal(),
                         operands, built[member])) {
        return absl::StrCat(place, " differs at operation ", position);
      }
      for (int i = 0; i < operation.callees_size(); ++i) {
        const ComputationId callee = built[member].callees[i].id;
        const auto [known, is_new] =
            ids.emplace(Version{operation.callees(i).handle(),
                                operation.callees(i).version()},
                        callee);
        if (known->second != callee) return place + " calls the wrong version";
        if (callee >= id) return place + " comes before its callee";
        if (is_new) pending.push_back(known->first);
      }
    }
  }
  if (matched.size() == built.ComputationIds().size()) return std::nullopt;
  return "it has a computation that the entry doesn't reach";
}

}  // namespace hlofuzz::reference
