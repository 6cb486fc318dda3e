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
  // For a join: different values arrive at it.
  std::vector<char> is_mixed(positions.size());
  const auto original_of = [&](const Access& birth) {
    if (birth.kind == Access::Kind::kJoin)
      return is_mixed[birth.value] ? birth.value
                                   : originals[joins.at(birth.value)[0]];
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
    for (const Access& access : accesses) {
      if (access.kind == Access::Kind::kWrite ||
          access.kind == Access::Kind::kJoin)
        originals[access.value] = original_of(access);
    }
    // Only after the round, or an inner loop would be held against what the
    // round before took the outer one to be.
    bool has_changed = false;
    for (const auto& [join, arriving] : joins) {
      for (Position each : arriving) {
        if (originals[each] != kNoPosition &&
            originals[each] != originals[arriving[0]])
          has_changed |= !std::exchange(is_mixed[join], true);
      }
    }
    if (!has_changed) return originals;
  }
  std::iota(originals.begin(), originals.end(), 0);
  return originals;
}

}  // namespace hlofuzz::reference
