// What a mutator of plain fields would seldom hit on: ids that refer to
// something, shapes that are valid, and whole instructions.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "generators/loading/proto_damage.h"
#include "generators/mutation/fields.h"
#include "generators/mutation/mutators.h"
#include "generators/mutation/vocabulary.h"
#include "generators/remapping/tracker_scripts.h"
#include "hlo/document.h"
#include "hlo/wire/text.h"

namespace hlofuzz {
namespace {

class GraphMutator {
 public:
  GraphMutator(wire::Module& proto, wire::Computation& computation, Tape& tape)
      : proto_(proto),
        computation_(computation),
        position_(tape.Draw(computation.instructions_size())),
        tape_(tape) {}

  void Mutate(absl::string_view donor) {
    wire::Instruction& instruction = Chosen();
    switch (tape_.Draw(10)) {
      case 0:
      case 1:
        instruction.set_opcode(std::string(tape_.Pick(OpcodeWords())));
        if (tape_.Chance(60)) DrawOperands(tape_.Draw(tape_.Between(3, 7)));
        break;
      case 2:
        DrawOperands(
            std::max(0, instruction.operand_ids_size() + tape_.Between(-1, 1)));
        break;
      case 3:
        DrawCallees(tape_.Draw(3));
        break;
      case 4:
      case 5:
        instruction.clear_shape();
        wire::ParseShape(tape_.Pick(ShapeWords()),
                         *instruction.mutable_shape());
        break;
      case 6:
        AddAttribute();
        break;
      case 7:
        if (position_ > 0) instruction.add_control_predecessor_ids(EarlierId());
        if (tape_.Chance(50)) ScheduleAsListed();
        break;
      default:
        Transplant(donor);
    }
  }

 private:
  wire::Instruction& Chosen() {
    return *computation_.mutable_instructions(position_);
  }
  int64_t EarlierId() {
    return computation_.instructions(tape_.Draw(position_)).id();
  }

  void DrawOperands(int count) {
    Chosen().clear_operand_ids();
    while (position_ > 0 && count-- > 0) Chosen().add_operand_ids(EarlierId());
  }

  void DrawCallees(int count) {
    Chosen().clear_called_computation_ids();
    std::vector<int64_t> earlier;
    for (const wire::Computation& other : proto_.computations()) {
      if (&other == &computation_) break;
      earlier.push_back(other.id());
    }
    while (!earlier.empty() && count-- > 0) {
      Chosen().add_called_computation_ids(tape_.Pick(earlier));
    }
  }

  void AddAttribute() {
    const absl::string_view word = tape_.Pick(AttributeWords());
    const size_t equals = word.find('=');
    wire::ParseAttributes({{std::string(word.substr(0, equals)),
                            std::string(word.substr(equals + 1))}},
                          Chosen());
  }

  void ScheduleAsListed() {
    auto& sequences = *proto_.mutable_schedule()->mutable_sequences();
    sequences.clear();
    for (const wire::Computation& computation : proto_.computations()) {
      if (computation.is_fusion_computation()) continue;
      for (const wire::Instruction& member : computation.instructions()) {
        sequences[computation.id()].add_instruction_ids(member.id());
      }
    }
  }

  // Puts one of the donor's instructions after the chosen one, and wires it in.
  void Transplant(absl::string_view donor) {
    wire::Module source;
    ParseBinary(donor, source);
    wire::Computation* from = PickIn(source.mutable_computations(), tape_);
    if (from == nullptr || from->instructions().empty()) return;
    auto& list = *computation_.mutable_instructions();
    wire::Instruction& added = *list.Add() =
        *PickIn(from->mutable_instructions(), tape_);
    std::rotate(list.pointer_begin() + ++position_, list.pointer_end() - 1,
                list.pointer_end());
    added.set_id(1000 + tape_.Draw(10000));
    added.set_name(absl::StrCat("n.", added.id()));
    added.clear_control_predecessor_ids();
    DrawOperands(added.operand_ids_size());
    DrawCallees(added.called_computation_ids_size());
  }

  wire::Module& proto_;
  wire::Computation& computation_;
  int position_;
  Tape& tape_;
};

}  // namespace

std::string MutateModuleProto(absl::string_view input, absl::string_view donor,
                              Tape& tape) {
  wire::Module proto;
  wire::Computation* computation =
      tape.Chance(50) && ParseBinary(input, proto)
          ? PickIn(proto.mutable_computations(), tape)
          : nullptr;
  if (computation == nullptr || computation->instructions().empty()) {
    return MutateFields(*ModuleProtoSchema(), input, donor, tape);
  }
  if (tape.Chance(10)) {
    DamageProto(proto, tape.Pick(kProtoDamages), tape);
  } else {
    GraphMutator(proto, *computation, tape).Mutate(donor);
  }
  return Serialized(proto);
}

std::string MutateSessionModule(absl::string_view input,
                                absl::string_view donor, Tape& tape) {
  session::SessionModule snapshot;
  if (tape.Chance(60) || !ParseBinary(input, snapshot)) {
    return MutateFields(snapshot, input, donor, tape);
  }
  DisturbSnapshot(snapshot, tape);
  return Serialized(snapshot);
}

}  // namespace hlofuzz
