#include "hlo/wire/renumber.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/wire.pb.h"

namespace hlofuzz {
namespace {

struct NewIds {
  absl::flat_hash_map<int64_t, int64_t> instructions;
  absl::flat_hash_map<int64_t, int64_t> computations;
};

// Multiplying by a number modulo a prime maps different numbers apart.
int64_t Scatter(int64_t counted) {
  constexpr int64_t kPrime = (int64_t{1} << 31) - 1;
  return counted * 1'234'567'891 % kPrime;
}

NewIds Choose(const wire::Module& proto, absl::string_view numbering) {
  NewIds ids;
  int64_t counter = 0;
  const auto next = [&](const auto& earlier) -> int64_t {
    if (numbering == "counted") return ++counter;
    return numbering == "scattered" ? Scatter(++counter) : earlier.size();
  };
  for (const wire::Computation& computation : proto.computations()) {
    for (const wire::Instruction& instruction : computation.instructions()) {
      ids.instructions.emplace(instruction.id(), next(ids.instructions));
    }
    ids.computations.emplace(computation.id(),
                             numbering == "by-root"
                                 ? ids.instructions[computation.root_id()]
                                 : next(ids.computations));
  }
  if (numbering == "reversed") {
    for (auto* kind : {&ids.instructions, &ids.computations}) {
      for (auto& [old, id] : *kind) id = kind->size() - 1 - id;
    }
  }
  return ids;
}

}  // namespace

absl::StatusOr<std::string> Renumber(absl::string_view module_proto,
                                     absl::string_view numbering) {
  if (std::ranges::find(kNumberings, numbering) == std::end(kNumberings)) {
    return Invalid("no numbering is named '", OneLine(numbering, 40), "'");
  }
  wire::Module proto;
  if (!ParseBinary(module_proto, proto)) return Invalid("no HloModuleProto");
  NewIds ids = Choose(proto, numbering);
  const auto translate = [](auto& table, auto* list) {
    for (int64_t& id : *list) id = table[id];
  };
  proto.set_entry_computation_id(
      ids.computations[proto.entry_computation_id()]);
  for (wire::Computation& computation : *proto.mutable_computations()) {
    computation.set_id(ids.computations[computation.id()]);
    computation.set_root_id(ids.instructions[computation.root_id()]);
    for (wire::Instruction& member : *computation.mutable_instructions()) {
      member.set_id(ids.instructions[member.id()]);
      translate(ids.instructions, member.mutable_operand_ids());
      translate(ids.instructions, member.mutable_control_predecessor_ids());
      translate(ids.computations, member.mutable_called_computation_ids());
    }
  }
  if (proto.has_schedule()) {
    wire::Schedule schedule;
    for (const auto& [id, sequence] : proto.schedule().sequences()) {
      auto& copy = (*schedule.mutable_sequences())[ids.computations[id]];
      copy = sequence;
      translate(ids.instructions, copy.mutable_instruction_ids());
    }
    *proto.mutable_schedule() = std::move(schedule);
  }
  return Serialized(proto);
}

absl::StatusOr<std::string> NumberNames(absl::string_view module_proto) {
  wire::Module proto;
  if (!ParseBinary(module_proto, proto)) return Invalid("no HloModuleProto");
  // The second number keeps "a" apart from an "a.1" that is already there.
  const auto number = [](auto& named) {
    if (absl::StrContains(named.name(), '.')) return;
    absl::StrAppend(named.mutable_name(), ".0.", named.id());
  };
  for (wire::Computation& computation : *proto.mutable_computations()) {
    number(computation);
    for (auto& member : *computation.mutable_instructions()) number(member);
  }
  return Serialized(proto);
}

}  // namespace hlofuzz
