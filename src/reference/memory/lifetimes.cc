// What a trace says of each value.

#include <algorithm>
#include <numeric>

#include "absl/container/flat_hash_set.h"
#include "reference/memory/trace.h"

namespace hlofuzz::reference {

namespace {

// A fusion may give one array twice.
Position FirstOfSameResult(const Module& module, const Positions& positions,
                           Position result) {
  const InstructionId id = positions.owner(result);
  const ShapeIndex& index = positions.node(result).index;
  if (index.size() != 1 || module[id].callees.empty()) return result;
  const Instruction& root =
      module[module.computations[module[id].callees[0].id].root];
  if (root.opcode != "tuple" || index[0] >= std::ssize(root.operands))
    return result;
  return positions.Element(
      positions.Of(id),
      std::ranges::find(root.operands, root.operands[index[0]]) -
          root.operands.begin());
}

}  // namespace

std::vector<Lifetime> Trace::Lifetimes() const {
  using enum Access::Kind;
  std::vector<Lifetime> lifetimes(positions.size());
  for (const Access& access : accesses) {
    Lifetime& lifetime = lifetimes[access.value];
    if (access.kind == kWrite || access.kind == kJoin) {
      lifetime = {access.tick, access.tick, true};
    } else if (access.kind != kKeep) {
      lifetime.last = std::max(lifetime.last, access.tick);
    }
  }
  return lifetimes;
}

std::vector<Position> Trace::Reaching(Position position) const {
  std::vector<Position> written, pending = {values[position]};
  absl::flat_hash_set<Position> seen;
  while (!pending.empty()) {
    const Position value = pending.back();
    pending.pop_back();
    if (!seen.insert(value).second) continue;
    if (const auto join = joins.find(value); join != joins.end()) {
      pending.insert(pending.end(), join->second.begin(), join->second.end());
    } else {
      written.push_back(value);
    }
  }
  std::ranges::sort(written);
  return written;
}

// At first, what comes round a loop is taken to be what came in. Each round
// corrects that for one more step of the loops.
std::vector<Position> Trace::Originals(const Module& module) const {
  std::vector<Position> originals(positions.size(), kNoPosition);
  const auto original_of = [&](const Access& birth) {
    if (birth.kind == Access::Kind::kJoin) {
      const auto& arriving = joins.at(birth.value);
      const Position first = originals[arriving[0]];
      return std::ranges::all_of(arriving,
                                 [&](Position each) {
                                   return originals[each] == first ||
                                          originals[each] == kNoPosition;
                                 })
                 ? first
                 : birth.value;
    }
    const Instruction& owner = module[birth.by];
    if (owner.opcode == "fusion")
      return FirstOfSameResult(module, positions, birth.value);
    const bool is_copy = owner.opcode == "copy" && owner.operands.size() == 1 &&
                         module[owner.operands[0]].shape == owner.shape &&
                         !positions.node(birth.value).is_table;
    return is_copy ? originals[values[positions.Of(owner.operands[0])]]
                   : birth.value;
  };
  constexpr int kMostRounds = 64;
  for (int round = 0; round < kMostRounds; ++round) {
    bool has_changed = false;
    for (const Access& access : accesses) {
      if ((access.kind != Access::Kind::kWrite &&
           access.kind != Access::Kind::kJoin))
        continue;
      const Position original = original_of(access);
      has_changed |=
          std::exchange(originals[access.value], original) != original;
    }
    if (!has_changed) return originals;
  }
  std::iota(originals.begin(), originals.end(), 0);
  return originals;
}

}  // namespace hlofuzz::reference
