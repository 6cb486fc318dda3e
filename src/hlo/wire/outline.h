// Finds the module in the bytes of any message that may hold one.

#ifndef HLOFUZZ_HLO_WIRE_OUTLINE_H_
#define HLOFUZZ_HLO_WIRE_OUTLINE_H_

#include "absl/strings/string_view.h"
#include "google/protobuf/io/coded_stream.h"
#include "hlo/wire/outline.pb.h"

namespace hlofuzz::outline {

inline const Module* ModuleIn(const Module* proto) { return proto; }
inline const Module* ModuleIn(const Hlo* proto) { return &proto->hlo_module(); }
inline const Module* ModuleIn(const Snapshot* proto) {
  return &proto->hlo().hlo_module();
}

// Null if the bytes don't parse.
template <typename Outer>
const Module* ParseModuleIn(absl::string_view bytes,
                            google::protobuf::Arena& arena) {
  Outer* proto = Outer::default_instance().New(&arena);
  return proto->ParseFromArray(bytes.data(), bytes.size()) ? ModuleIn(proto)
                                                           : nullptr;
}

// Bytes of another message often parse, but then hold no instruction.
inline bool IsModule(const Module* proto) {
  if (proto == nullptr) return false;
  for (const Computation& computation : proto->computations()) {
    for (const Instruction& instruction : computation.instructions()) {
      if (!instruction.shape().empty() && !instruction.opcode().empty())
        return true;
    }
  }
  return false;
}

// XLA dumps an HloUnoptimizedSnapshot as its length, then itself without the
// arguments, then those. This takes the first two off `bytes` and gives the
// second, or an empty view if the length doesn't fit.
inline absl::string_view TakeDelimited(absl::string_view& bytes) {
  google::protobuf::io::CodedInputStream input(
      reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  int size = 0;
  if (!input.ReadVarintSizeAsInt(&size) || !input.Skip(size)) return {};
  const absl::string_view message =
      bytes.substr(input.CurrentPosition() - size, size);
  bytes.remove_prefix(input.CurrentPosition());
  return message;
}

}  // namespace hlofuzz::outline

#endif  // HLOFUZZ_HLO_WIRE_OUTLINE_H_
