#include "generators/loading/proto_damage.h"

#include <cstdint>
#include <utility>

#include "generators/loading/features.h"

namespace hlofuzz {
namespace {

class ProtoDamage {
 public:
  ProtoDamage(wire::Module& proto, wire::Computation& computation, Tape& tape)
      : proto_(proto),
        computation_(computation),
        instruction_(*PickIn(computation.mutable_instructions(), tape)),
        tape_(tape) {}

  bool Dangle() {
    switch (tape_.Draw(5)) {
      case 0:
        return Replace(instruction_.mutable_operand_ids(), StrangeId());
      case 1:
        instruction_.add_control_predecessor_ids(StrangeId());
        return true;
      case 2:
        return Replace(instruction_.mutable_called_computation_ids(),
                       tape_.Pick(kUnusedIds));
      case 3:
        computation_.set_root_id(StrangeId());
        return true;
      default:
        proto_.set_entry_computation_id(tape_.Pick(kUnusedIds));
        return true;
    }
  }

  bool Repeat() {
    switch (tape_.Draw(4)) {
      case 0:
        instruction_.set_id(Neighbour().id());
        return true;
      case 1:
        computation_.set_id(AnyComputation().id());
        return true;
      case 2:
        AppendCopy(*computation_.mutable_instructions(), instruction_);
        return true;
      default: {
        // With nothing else repeated, for which the proto could be refused.
        wire::Computation& copy =
            AppendCopy(*proto_.mutable_computations(), computation_);
        for (wire::Instruction& member : *copy.mutable_instructions()) {
          MoveAside(member);
        }
        copy.set_root_id(copy.root_id() ^ kAside);
        return true;
      }
    }
  }

  bool CloseCycle() {
    // Lists have users last, so a late one often depends on this one.
    const int64_t later =
        tape_.Chance(50) ? computation_.root_id() : instruction_.id();
    switch (tape_.Draw(3)) {
      case 0:
        return Replace(instruction_.mutable_operand_ids(), later);
      case 1:
        instruction_.add_control_predecessor_ids(later);
        return true;
      default:
        return Replace(instruction_.mutable_called_computation_ids(),
                       tape_.Chance(50) ? proto_.entry_computation_id()
                                        : computation_.id());
    }
  }

  bool Remove() {
    const auto remove_one = [&](auto* list) {
      list->erase(list->begin() + tape_.Draw(list->size()));
    };
    switch (tape_.Draw(4)) {
      case 0:
        remove_one(computation_.mutable_instructions());
        break;
      case 1:
        remove_one(proto_.mutable_computations());
        break;
      case 2:
        computation_.clear_instructions();
        break;
      default:
        proto_.clear_computations();
    }
    return true;
  }

  bool SpoilSchedule() {
    if (!proto_.has_schedule()) return false;
    auto& sequences = *proto_.mutable_schedule()->mutable_sequences();
    auto& ids = *sequences[computation_.id()].mutable_instruction_ids();
    switch (ids.empty() ? 0 : tape_.Draw(5)) {
      case 0:
        ids.Add(instruction_.id());
        return true;
      case 1:
        ids.erase(ids.begin() + tape_.Draw(ids.size()));
        return true;
      case 2:
        return Replace(&ids, StrangeId());
      case 3:
        sequences.erase(computation_.id());
        return true;
      default: {
        int64_t& first = *PickIn(&ids, tape_);
        std::swap(first, *PickIn(&ids, tape_));
        return true;
      }
    }
  }

 private:
  static constexpr int64_t kAside = 1 << 24;
  static constexpr int64_t kUnusedIds[] = {
      1'000'000, -1, -2, INT32_MAX, int64_t{1} << 31, INT64_MAX, INT64_MIN};

  template <typename Ids>
  bool Replace(Ids* ids, int64_t id) {
    if (ids->empty()) return false;
    *PickIn(ids, tape_) = id;
    return true;
  }

  template <typename List, typename Item>
  static Item& AppendCopy(List& list, const Item& item) {
    Item& copy = *list.Add() = item;
    copy.mutable_name()->append("_copy");
    return copy;
  }

  static void MoveAside(wire::Instruction& member) {
    member.mutable_name()->append("_copy");
    member.set_id(member.id() ^ kAside);
    for (int64_t& id : *member.mutable_operand_ids()) id ^= kAside;
    for (int64_t& id : *member.mutable_control_predecessor_ids()) id ^= kAside;
  }

  wire::Computation& AnyComputation() {
    return *PickIn(proto_.mutable_computations(), tape_);
  }
  wire::Instruction& Neighbour() {
    return *PickIn(computation_.mutable_instructions(), tape_);
  }

  // Unused, another computation's, or one whose low half alone is valid.
  int64_t StrangeId() {
    switch (tape_.Draw(3)) {
      case 0:
        return tape_.Pick(kUnusedIds);
      case 1:
        return AnyComputation().root_id();
      default:
        return Neighbour().id() ^ (int64_t{1} << 62);
    }
  }

  wire::Module& proto_;
  wire::Computation& computation_;
  wire::Instruction& instruction_;
  Tape& tape_;
};

}  // namespace

void MakeConstant(wire::Instruction& instruction) {
  wire::Instruction plain;
  plain.set_id(instruction.id());
  plain.set_name(instruction.name());
  plain.set_opcode("constant");
  *plain.mutable_shape() = instruction.shape();
  instruction = std::move(plain);
}

bool DamageProto(wire::Module& proto, Feature damage, Tape& tape) {
  wire::Computation* computation = PickIn(proto.mutable_computations(), tape);
  if (computation == nullptr || computation->instructions().empty()) {
    return false;
  }
  ProtoDamage place(proto, *computation, tape);
  switch (damage) {
    case feature::kRepeatedId:
      return place.Repeat();
    case feature::kCyclicIds:
      return place.CloseCycle();
    case feature::kMissingPart:
      return place.Remove();
    case feature::kBadSchedule:
      return place.SpoilSchedule();
    default:
      return place.Dangle();
  }
}

}  // namespace hlofuzz
