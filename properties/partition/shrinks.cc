#include "properties/partition/shrinks.h"

#include <set>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "generators/partition/steps.h"
#include "properties/partition/program.h"
#include "properties/programs/array_shrinks.h"
#include "reduce/slices.h"

namespace hlofuzz {

namespace {

// Each device with its tile's index in each dimension.
using Tiling = std::map<int64_t, Dimensions>;

Tiling TilingOf(const Sharding& sharding) {
  Tiling tiling;
  for (int64_t device : sharding.devices) {
    Dimensions& index = tiling[device];
    for (const MeshAxis& axis : AxesOfMesh(sharding.tiles))
      index.push_back(axis.DigitOf(sharding.TileOf(device)));
  }
  return tiling;
}

// Of the tiles that occur. Nothing unless they are a grid with equal replicas.
std::optional<Sharding> ShardingOfTiling(const Tiling& tiling) {
  std::map<Dimensions, Dimensions> holders;
  for (const auto& [device, index] : tiling) holders[index].push_back(device);
  Sharding sharding;
  for (size_t d = 0; d < holders.begin()->first.size(); ++d) {
    std::set<int64_t> used;
    for (const auto& [index, devices] : holders) used.insert(index[d]);
    sharding.tiles.push_back(std::ssize(used));
  }
  for (const auto& [index, devices] : holders) {
    if (devices.size() * ElementCount(sharding.tiles) != tiling.size())
      return std::nullopt;
    std::ranges::copy(devices, std::back_inserter(sharding.devices));
  }
  return sharding;
}

// Keeps these devices, and numbers them in this order.
bool KeepDevices(Module& module, const Dimensions& kept) {
  const auto number_of = [&](int64_t device) {
    return std::ranges::find(kept, device) - kept.begin();
  };
  const auto is_dropped = [&](int64_t device) {
    return number_of(device) == std::ssize(kept);
  };
  for (Instruction& instruction : module.instructions) {
    for (auto& [key, value] : instruction.attributes) {
      if (!IsOneOf(key, {"replica_groups", "source_target_pairs"})) continue;
      DeviceGroups groups = ReadDeviceGroups(value).value_or(DeviceGroups());
      for (Dimensions& group : groups) {
        std::erase_if(group, is_dropped);
        std::ranges::transform(group, group.begin(), number_of);
      }
      std::erase_if(groups, [&, &key = key](const Dimensions& group) {
        return group.size() < (key == "replica_groups" ? 1 : 2);
      });
      value = WriteDeviceGroups(groups);
    }
    std::optional<Sharding> sharding = ShardingOf(instruction);
    if (!sharding || sharding->devices.empty()) continue;
    Tiling tiling;
    for (const auto& [device, index] : TilingOf(*sharding)) {
      if (!is_dropped(device)) tiling[number_of(device)] = index;
    }
    sharding = tiling.empty() ? Sharding{{}, {0}} : ShardingOfTiling(tiling);
    if (!sharding) return false;
    SetAttribute(instruction.attributes, "sharding", WriteSharding(*sharding));
  }
  SetAttribute(module.attributes, "num_partitions", absl::StrCat(kept.size()));
  UnpinEntryShape(module);
  return true;
}

// An item is an axis: its stride, and its size.
std::vector<Item> PossibleAxes(const Case& c) {
  const auto count = static_cast<int32_t>(
      std::min(DevicesOf(c.module).partitions, kMostDevices));
  std::vector<Item> items;
  for (int32_t size = count; size > 1; --size) {
    for (int32_t stride = 1; stride * size <= count; ++stride) {
      if (count % (stride * size) == 0) items.push_back({stride, size});
    }
  }
  return items;
}

// The mesh keeps so many places along the axis.
template <int kKept>
bool ShortenAxis(Case& c, Items items) {
  const MeshAxis axis = {items[0].owner, items[0].part};
  Dimensions kept = FirstDevices(DevicesOf(c.module).partitions);
  std::erase_if(kept,
                [&](int64_t device) { return axis.DigitOf(device) >= kKept; });
  Dimensions mesh = ShardyMeshOf(c).value_or(Dimensions());
  if (items.size() > 1 || axis.size <= kKept || kept.size() < 2) return false;
  const MeshAxes axes = AxesOfMesh(mesh);
  for (size_t i = 0; i < axes.size(); ++i) {
    if (axes[i].stride <= axis.stride &&
        axis.stride < axes[i].stride * axes[i].size)
      mesh[i] = mesh[i] / axis.size * kKept;
  }
  std::erase_if(mesh, [](int64_t size) { return size < 2; });
  for (Step& step : c.steps) {
    if (step.verb == verb::kUseShardy)
      step.arguments = {absl::StrJoin(mesh, ".")};
  }
  return (axes.empty() || ElementCount(mesh) == std::ssize(kept)) &&
         KeepDevices(c.module, kept);
}

// The first tiled one decides, so that this cannot go round in circles.
std::vector<Item> FirstTiled(const Case& c) {
  for (InstructionId id = 0; id < c.module.instructions.size(); ++id) {
    const auto sharding = ShardingOf(c.module[id]);
    if (sharding && sharding->devices.size() > 1) return {{id}};
  }
  return {};
}

bool PutDevicesInOrder(Case& c, Items items) {
  const Dimensions devices = ShardingOf(c.module[items[0].owner])->devices;
  return !std::ranges::is_sorted(devices) && KeepDevices(c.module, devices);
}

std::vector<Item> ShardedDimensions(const Case& c) {
  return PartsLastFirst(c, [](const Instruction& instruction) {
    return ShardingOf(instruction).value_or(Sharding()).tiles.size();
  });
}

bool LeaveWhole(Case& c, Items items) {
  bool has_changed = false;
  for (Item item : items) {
    Instruction& instruction = c.module[item.owner];
    const Sharding sharding = *ShardingOf(instruction);
    if (sharding.tiles.empty() || sharding.tiles[item.part] == 1) continue;
    Tiling tiling = TilingOf(sharding);
    for (auto& [device, index] : tiling) index[item.part] = 0;
    const std::optional<Sharding> plainer = ShardingOfTiling(tiling);
    if (!plainer) return false;
    SetAttribute(instruction.attributes, "sharding", WriteSharding(*plainer));
    has_changed = true;
  }
  return has_changed;
}

}  // namespace

std::vector<Shrink> MeshShrinks() {
  return {{FirstTiled, {PutDevicesInOrder}},
          {ShardedDimensions, {LeaveWhole}},
          {PossibleAxes, {ShortenAxis<1>, ShortenAxis<2>, ShortenAxis<3>}}};
}

}  // namespace hlofuzz
