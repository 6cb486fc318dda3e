#ifndef HLOFUZZ_GENERATORS_LOADING_PROTO_DAMAGE_H_
#define HLOFUZZ_GENERATORS_LOADING_PROTO_DAMAGE_H_

#include "generators/loading/features.h"
#include "generators/policy.h"
#include "hlo/wire/wire.pb.h"

namespace hlofuzz {

inline constexpr std::initializer_list<Feature> kProtoDamages = {
    feature::kDanglingId, feature::kRepeatedId, feature::kCyclicIds,
    feature::kMissingPart, feature::kBadSchedule};

// Does one of those to any proto, or returns false if it found no place.
bool DamageProto(wire::Module& proto, Feature damage, Tape& tape);

// Leaves only its id, name and shape, which is enough for any loader.
void MakeConstant(wire::Instruction& instruction);

// Null if the field is empty.
template <typename Repeated>
auto* PickIn(Repeated* field, Tape& tape) {
  return field->empty() ? nullptr : &(*field)[tape.Draw(field->size())];
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_LOADING_PROTO_DAMAGE_H_
