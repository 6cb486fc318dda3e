#include "reference/effects.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/shape.h"

namespace hlofuzz::reference {
namespace {

// Counts stop here, which stands for any number.
constexpr int64_t kMany = 1'000'000;

struct Count {
  int64_t least = 0;
  int64_t most = 0;
};
using Counts = std::map<std::string, Count>;
using Tags = std::set<std::string>;

std::string TagOf(const Instruction& effect) {
  std::string tag = effect.opcode;
  for (const char* key : {"custom_call_target", "backend_config",
                          "infeed_config", "outfeed_config", "channel_id"}) {
    std::string value(FindAttribute(effect.attributes, key));
    // Printers differ in how they quote and space a configuration.
    std::erase_if(value, [](char c) { return absl::StrContains("\"\\ ", c); });
    if (!value.empty()) absl::StrAppend(&tag, " ", value);
  }
  return tag;
}

// How often each effect runs, for each instruction and computation.
class Effects {
 public:
  explicit Effects(const Module& module)
      : module_(module), of_computation_(module.computations.size()) {
    const std::vector<ComputationId> order = *CalleesFirst(module);
    for (ComputationId id : order) {
      for (InstructionId member : module.computations[id].instructions) {
        Add(Of(member), {1, 1}, of_computation_[id]);
      }
    }
  }

  const Counts& OfEntry() const { return of_computation_[module_.entry]; }

  Counts Of(InstructionId id) const {
    const Instruction& instruction = module_[id];
    Counts counts;
    if (HasSideEffect(instruction)) counts[TagOf(instruction)] = {1, 1};
    const Count runs = IsOneOf(instruction.opcode, {"call", "fusion"})
                           ? Count{1, 1}
                       : instruction.opcode == "conditional" ? Count{0, 1}
                                                             : Count{0, kMany};
    for (const Callee& callee : instruction.callees) {
      Add(of_computation_[callee.id], runs, counts);
    }
    return counts;
  }

 private:
  static void Add(const Counts& more, Count times, Counts& counts) {
    for (const auto& [tag, count] : more) {
      Count& sum = counts[tag];
      sum = {std::min(sum.least + count.least * times.least, kMany),
             std::min(sum.most + count.most * times.most, kMany)};
    }
  }

  const Module& module_;
  std::vector<Counts> of_computation_;
};

// For each effect, those that come before it by some path; or, if `promised`,
// by control edges alone or by tokens alone.
std::map<std::string, Tags> EarlierEffects(const Module& module,
                                           bool promised) {
  const Effects effects(module);
  std::map<std::string, Tags> earlier;
  // With the instruction's own.
  std::vector<Tags> by_control(module.instructions.size()), by_data(by_control);
  for (ComputationId computation : module.ComputationIds()) {
    const std::vector<InstructionId> order =
        *TopologicalOrder(module, computation);
    for (InstructionId id : order) {
      const Instruction& instruction = module[id];
      const bool takes_tokens =
          HasSideEffect(instruction) || instruction.opcode == "after-all";
      Tags& control = by_control[id];
      Tags& data = promised ? by_data[id] : control;
      for (InstructionId input : instruction.control_predecessors) {
        control.insert(by_control[input].begin(), by_control[input].end());
      }
      for (InstructionId input : instruction.operands) {
        const bool is_token = module[input].shape == kTokenShape;
        if (promised && !(takes_tokens && is_token) &&
            !(instruction.opcode == "get-tuple-element" &&
              HasSideEffect(module[input]))) {
          continue;
        }
        const Tags& inherited = promised ? by_data[input] : by_control[input];
        data.insert(inherited.begin(), inherited.end());
      }
      const Counts own = effects.Of(id);
      for (const auto& [tag, count] : own) {
        earlier[tag].insert(control.begin(), control.end());
        earlier[tag].insert(data.begin(), data.end());
      }
      for (const auto& [tag, count] : own) {
        control.insert(tag);
        if (takes_tokens) data.insert(tag);
      }
    }
  }
  return earlier;
}

}  // namespace

bool HasSideEffect(const Instruction& instruction) {
  return IsOneOf(instruction.opcode, {"infeed", "outfeed", "send", "send-done",
                                      "recv", "recv-done"}) ||
         FindAttribute(instruction.attributes, "custom_call_has_side_effect") ==
             "true";
}

std::optional<std::string> FindChangedEffect(const Module& before,
                                             const Module& after) {
  Counts old_counts = Effects(before).OfEntry(),
         new_counts = Effects(after).OfEntry();
  for (const auto& [tag, count] : old_counts) {
    if (new_counts[tag].most < count.least) return "it has lost " + tag;
  }
  for (const auto& [tag, count] : new_counts) {
    if (count.least > old_counts[tag].most ||
        (count.most > 0 && old_counts[tag].most == 0)) {
      return "it has gained " + tag;
    }
  }
  return std::nullopt;
}

std::optional<std::string> FindReorderedEffects(const Module& before,
                                                const Module& after) {
  const Counts remaining = Effects(after).OfEntry();
  std::map<std::string, Tags> kept = EarlierEffects(after, /*promised=*/false);
  // Of two that are alike, one may have gone with a branch that never runs.
  std::map<std::string, int> places;
  for (const Instruction& instruction : before.instructions) {
    if (HasSideEffect(instruction)) ++places[TagOf(instruction)];
  }
  const auto is_judged = [&](const std::string& tag) {
    return places[tag] == 1 && remaining.contains(tag);
  };
  for (const auto& [later, firsts] :
       EarlierEffects(before, /*promised=*/true)) {
    for (const std::string& first : firsts) {
      if (first != later && is_judged(first) && is_judged(later) &&
          !kept[later].contains(first)) {
        return absl::StrCat(first, " comes before ", later);
      }
    }
  }
  return std::nullopt;
}

}  // namespace hlofuzz::reference
