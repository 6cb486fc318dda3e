#include "models/coverage.h"

#include "base/text.h"

namespace hlofuzz::models {

void Coverage::AddJudged(const Module& part, IdSpan ids) {
  for (InstructionId id : ids) judged_.insert(part[id].name);
}

void Coverage::AddCallees(const Module& part, IdSpan ids,
                          absl::Span<const std::string> called) {
  absl::flat_hash_set<ComputationId> seen;
  for (std::vector<InstructionId> left(ids.begin(), ids.end());
       !left.empty();) {
    const Instruction& caller = part[left.back()];
    left.pop_back();
    for (const Callee& callee : caller.callees) {
      const Computation& computation = part.computations[callee.id];
      if (!seen.insert(callee.id).second) continue;
      // The reference needn't call a plain reducer to apply it.
      if (IsOneOf(caller.opcode, {"conditional", "while"}) &&
          std::ranges::count(called, computation.name) == 0) {
        not_run_.insert(computation.name);
        continue;
      }
      AddJudged(part, computation.instructions);
      left.insert(left.end(), computation.instructions.begin(),
                  computation.instructions.end());
    }
  }
}

std::pair<int64_t, int64_t> Coverage::Count() const {
  int64_t judged = 0, all = 0;
  std::vector<bool> is_reached(module_.computations.size());
  is_reached[module_.entry] = true;
  // In a compact module, callers come last.
  for (ComputationId id = std::ssize(is_reached) - 1; id >= 0; --id) {
    const Computation& computation = module_.computations[id];
    const auto is_judged = [&](InstructionId member) {
      return judged_.contains(module_[member].name);
    };
    // A branch may have run in one iteration, and not in another.
    if (!is_reached[id] ||
        (not_run_.contains(computation.name) &&
         std::ranges::none_of(computation.instructions, is_judged)))
      continue;
    for (InstructionId member : computation.instructions) {
      for (const Callee& callee : module_[member].callees)
        is_reached[callee.id] = true;
      if (IsOneOf(module_[member].opcode,
                  {"constant", "get-tuple-element", "parameter", "tuple"}))
        continue;
      ++all;
      judged += is_judged(member);
    }
  }
  return {judged, all};
}

std::string Coverage::MainReason() const {
  const auto most = std::ranges::max_element(
      reasons_, {}, [](const auto& entry) { return entry.second; });
  return most == reasons_.end() ? "" : most->first;
}

}  // namespace hlofuzz::models
