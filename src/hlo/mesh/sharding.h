// Which part of an array each device has.

#ifndef HLOFUZZ_HLO_MESH_SHARDING_H_
#define HLOFUZZ_HLO_MESH_SHARDING_H_

#include "hlo/mesh/devices.h"

namespace hlofuzz {

// The default one is replicated.
struct Sharding {
  // How many each dimension is cut into. None if the array stays whole.
  Dimensions tiles = {};
  // Tile by tile, with the replicas of each in a row. None stands for all.
  Dimensions devices = {};
  // Each device has an array of its own.
  bool is_manual = false;

  // With each dimension cut along its own axes of these devices.
  static Sharding Along(const Dimensions& devices,
                        const std::vector<MeshAxes>& dimensions);

  // Whether an array of this rank can have it, among so many devices.
  bool Fits(int rank, int64_t device_count) const;
  bool Divides(const Dimensions& sizes) const;
  // With padding, where it doesn't divide them.
  Dimensions ShardSizes(Dimensions sizes) const;

  // Its number in row-major order. A device that isn't listed has tile 0.
  int64_t TileOf(int64_t device) const;
  // Each has every tile once, and so the whole array.
  DeviceGroups Replicas(int64_t device_count) const;
  // For each element of a device's shard, its position in the whole array, or
  // -1 for padding.
  Dimensions PositionsOn(int64_t device, const Dimensions& sizes) const;

  bool operator==(const Sharding&) const = default;
};

// One for each array of a tuple, or one for all. Nothing for one that says
// more than a Sharding can, such as one that is manual in part.
std::optional<std::vector<Sharding>> ReadShardings(absl::string_view text);
std::string WriteSharding(const Sharding& sharding);
std::string WriteShardings(const std::vector<Sharding>& shardings,
                           bool is_tuple);

// Nothing if it has none, or several.
std::optional<Sharding> ShardingOf(const Instruction& instruction);

// XLA says nothing of padding, so this is a number that would show.
inline constexpr int kShardPadding = 1;
Array ShardOf(const Array& whole, const Sharding& sharding, int64_t device);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_MESH_SHARDING_H_
