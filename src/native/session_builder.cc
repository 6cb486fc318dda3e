#include "native/session_builder.h"

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/status.h"
#include "hlo/graph.h"

namespace hlofuzz::native {
namespace {

// A handle and a version.
using Pin = std::pair<int64_t, int64_t>;

class Builder {
 public:
  explicit Builder(FindLog find) : find_(find) {}

  absl::StatusOr<Module> Build(Pin entry, bool include_unused_parameters) && {
    HLOFUZZ_ASSIGN_OR_RETURN(const std::vector<Pin> order, Number(entry));
    module_.name = AsHloName(find_(entry.first).name() + "_module");
    for (const Pin& pin : order) {
      AddComputation(pin, include_unused_parameters || pin != entry);
    }
    module_.entry = ids_[entry];
    return std::move(module_);
  }

 private:
  // The reached versions, callees first.
  absl::StatusOr<std::vector<Pin>> Number(Pin entry) {
    struct Visit {
      Pin pin;
      int operation = 0;
      int callee = 0;
    };
    std::vector<Pin> order;
    std::vector<Visit> stack = {{entry}};
    int64_t instructions = 0;
    while (!stack.empty()) {
      Visit& visit = stack.back();
      if (visit.operation == visit.pin.second) {
        // Versions of one log repeat its start, so a module can be far larger
        // than its logs.
        instructions += visit.pin.second;
        if (instructions > kMaxInstructions) {
          return Invalid("more than the limit of ", kMaxInstructions,
                         " instructions");
        }
        ids_[visit.pin] = order.size();
        order.push_back(visit.pin);
        stack.pop_back();
        continue;
      }
      const auto& callees =
          find_(visit.pin.first).log(visit.operation).callees();
      if (visit.callee == callees.size()) {
        visit = {visit.pin, visit.operation + 1};
        continue;
      }
      const session::Pin& callee = callees[visit.callee++];
      const Pin pin = {callee.handle(), callee.version()};
      if (!ids_.contains(pin)) stack.push_back({pin});
    }
    module_.instructions.reserve(instructions);
    return order;
  }

  void AddComputation(Pin pin, bool keep_unused_parameters) {
    const auto& [handle, version] = pin;
    const session::Computation& source = find_(handle);
    std::vector<bool> used(version, keep_unused_parameters);
    used.back() = true;
    for (int i = 0; i < version; ++i) {
      for (int64_t operand : source.log(i).operands()) used[operand] = true;
    }
    const ComputationId id = module_.AddComputation(
        AsHloName(absl::StrCat(source.name(), ".", ids_[pin])));
    std::vector<InstructionId> added(version, kNoId);
    int parameters = 0;
    for (int i = 0; i < version; ++i) {
      const bool is_parameter = source.log(i).opcode() == "parameter";
      if (is_parameter && !used[i]) continue;
      Instruction instruction = Translate(source.log(i), added);
      if (is_parameter) instruction.literal = absl::StrCat(parameters++);
      added[i] = module_.Add(id, std::move(instruction));
    }
    module_.computations[id].root = added.back();
  }

  Instruction Translate(const session::Operation& operation,
                        const std::vector<InstructionId>& added) {
    Instruction instruction = {
        .opcode = operation.opcode(),
        .name = AsHloName(
            absl::StrCat(operation.opcode(), ".", module_.instructions.size())),
        .shape = operation.shape(),
        .literal = operation.literal()};
    for (int64_t operand : operation.operands()) {
      instruction.operands.push_back(added[operand]);
    }
    for (const session::Pin& callee : operation.callees()) {
      const char* role = operation.opcode() != "while" ? "to_apply"
                         : instruction.callees.empty() ? "condition"
                                                       : "body";
      instruction.callees.push_back(
          {role, ids_[{callee.handle(), callee.version()}]});
    }
    for (const session::Attribute& attribute : operation.attributes()) {
      instruction.attributes.push_back({attribute.key(), attribute.value()});
    }
    return instruction;
  }

  FindLog find_;
  absl::flat_hash_map<Pin, ComputationId> ids_;
  Module module_;
};

}  // namespace

absl::StatusOr<Module> BuildFromLogs(FindLog find, int64_t handle,
                                     int64_t version,
                                     bool include_unused_parameters) {
  return Builder(find).Build({handle, version}, include_unused_parameters);
}

}  // namespace hlofuzz::native
