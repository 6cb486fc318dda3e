// XLA's protos, in binary and in protobuf's text format.
//
// Proto fields and text attributes that hlofuzz doesn't know survive a trip
// through the binary form, where XLA ignores the latter. The text format has no
// place for either. Where a proto says more than its module's text can, some
// instruction of the module has `unknown_fields`.

#ifndef HLOFUZZ_HLO_WIRE_FORMAT_H_
#define HLOFUZZ_HLO_WIRE_FORMAT_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/array.h"
#include "hlo/module.h"

namespace hlofuzz {

enum class ProtoMessage { kHloModuleProto, kHloProto, kHloSnapshot };
enum class ProtoEncoding { kBinary, kText };

// Reads whichever of the three messages the bytes are, or an
// HloUnoptimizedSnapshot, and gives NotFound if none of them has a module. The
// result is well formed, and has its own ids whatever the proto's were.
absl::StatusOr<Module> ReadProto(absl::string_view bytes,
                                 ProtoEncoding encoding,
                                 absl::string_view source = "<proto>");

// The same, for bytes that can only be a binary HloModuleProto.
absl::StatusOr<Module> ReadModuleProto(absl::string_view bytes,
                                       absl::string_view source = "<proto>");

// The arguments in a binary HloSnapshot or HloUnoptimizedSnapshot, gzipped or
// not: the arrays of each parameter in order, as ArgumentShapes lists them.
// None for any other bytes, for a snapshot of several partitions, or if one has
// a type that programs aren't evaluated in. An error names the damaged one.
absl::StatusOr<std::vector<Array>> ReadSnapshotArguments(
    absl::string_view bytes, absl::string_view source);

// Fails only on a shape or constant that a proto cannot express.
absl::StatusOr<std::string> WriteProto(
    const Module& module, ProtoMessage message = ProtoMessage::kHloModuleProto,
    ProtoEncoding encoding = ProtoEncoding::kBinary);

// One binary HloInstructionProto, with the module's ids.
absl::StatusOr<std::string> WriteInstructionProto(const Module& module,
                                                  InstructionId id);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_WIRE_FORMAT_H_
