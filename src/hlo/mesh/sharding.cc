#include "hlo/mesh/sharding.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "hlo/wire/text.h"

namespace hlofuzz {

namespace {

// Such as "{mesh['a'=2,'b'=2], [{'a'}, {}]}".
std::optional<Sharding> ReadNamedSharding(Scanner scanner) {
  scanner.Eat('{');
  const auto mesh = NamedMesh::Scan(scanner);
  if (!mesh) return std::nullopt;
  if (!scanner.Eat(',')) return Sharding{{}, mesh->devices};
  if (scanner.EatWord("replicated")) return Sharding();
  if (scanner.EatWord("manual")) return Sharding{.is_manual = true};
  if (!scanner.Eat('[')) return std::nullopt;
  std::vector<MeshAxes> dimensions;
  MeshAxes taken;
  while (!scanner.Eat(']')) {
    const auto axes = mesh->ScanAxes(scanner, taken);
    if (!axes) return std::nullopt;
    dimensions.push_back(*axes);
    scanner.Eat(',');
  }
  while (scanner.Eat(',')) {
    if (!scanner.EatWord("replicated") && !scanner.EatWord("metadata"))
      return std::nullopt;
    scanner.Value();
  }
  return Sharding::Along(mesh->devices, dimensions);
}

std::optional<Sharding> ReadOneSharding(absl::string_view text) {
  if (absl::StrContains(text, "mesh[")) return ReadNamedSharding(Scanner(text));
  wire::Sharding proto;
  if (!wire::ParseSharding(wire::CanonicalSharding(text), proto))
    return std::nullopt;
  Sharding sharding = {.devices = {proto.tile_assignment_devices().begin(),
                                   proto.tile_assignment_devices().end()},
                       .is_manual = proto.type() == wire::Sharding::MANUAL};
  if (proto.type() == wire::Sharding::UNKNOWN ||
      proto.type() == wire::Sharding::TUPLE)
    return std::nullopt;
  if (proto.type() != wire::Sharding::OTHER) return sharding;
  Dimensions& tiles = sharding.tiles;
  tiles.assign(proto.tile_assignment_dimensions().begin(),
               proto.tile_assignment_dimensions().end());
  const int last = proto.last_tile_dims_size() +
                   static_cast<int>(proto.replicate_on_last_tile_dim());
  if (std::ranges::any_of(tiles, [](int64_t count) { return count < 1; }) ||
      ElementCount(tiles) != std::ssize(sharding.devices) ||
      last > std::ssize(tiles) ||
      std::ranges::count(proto.last_tile_dims(), wire::Sharding::REPLICATED) <
          proto.last_tile_dims_size())
    return std::nullopt;
  tiles.resize(tiles.size() - last);
  return sharding;
}

}  // namespace

Sharding Sharding::Along(const Dimensions& devices,
                         const std::vector<MeshAxes>& dimensions) {
  Sharding sharding;
  MeshAxes all;
  for (const MeshAxes& axes : dimensions) {
    int64_t& count = sharding.tiles.emplace_back(1);
    for (const MeshAxis& axis : axes) count *= all.emplace_back(axis).size;
  }
  if (ElementCount(sharding.tiles) == 1) return {};
  const DeviceGroups replicas = GroupsAlong(devices, all);
  for (size_t tile = 0; tile < replicas[0].size(); ++tile) {
    for (const Dimensions& replica : replicas)
      sharding.devices.push_back(replica[tile]);
  }
  return sharding;
}

bool Sharding::Fits(int rank, int64_t device_count) const {
  if (tiles.empty() && devices.size() <= 1)
    return devices.empty() || (devices[0] >= 0 && devices[0] < device_count);
  return std::ssize(tiles) == rank &&
         std::ranges::is_permutation(devices, FirstDevices(device_count));
}

bool Sharding::Divides(const Dimensions& sizes) const {
  return tiles.empty() ||
         std::ranges::equal(sizes, tiles, [](int64_t size, int64_t count) {
           return size % count == 0;
         });
}

Dimensions Sharding::ShardSizes(Dimensions sizes) const {
  for (size_t d = 0; d < tiles.size(); ++d)
    sizes[d] = (sizes[d] + tiles[d] - 1) / tiles[d];
  return sizes;
}

int64_t Sharding::TileOf(int64_t device) const {
  const auto found = std::ranges::find(devices, device);
  return found == devices.end()
             ? 0
             : (found - devices.begin()) /
                   (std::ssize(devices) / ElementCount(tiles));
}

DeviceGroups Sharding::Replicas(int64_t device_count) const {
  const Dimensions all = devices.empty() ? FirstDevices(device_count) : devices;
  const int64_t count = ElementCount(tiles);
  return GroupsAlong(all, {{std::ssize(all) / count, count}});
}

Dimensions Sharding::PositionsOn(int64_t device,
                                 const Dimensions& sizes) const {
  const Dimensions shard = ShardSizes(sizes);
  const MeshAxes digits = AxesOfMesh(tiles);
  const int64_t tile = TileOf(device);
  Dimensions positions = {0};
  for (size_t d = 0; d < sizes.size(); ++d) {
    const int64_t first =
        tiles.empty() ? 0 : digits[d].DigitOf(tile) * shard[d];
    for (int64_t outer : std::exchange(positions, {})) {
      for (int64_t i = first; i < first + shard[d]; ++i)
        positions.push_back(outer < 0 || i >= sizes[d] ? -1
                                                       : outer * sizes[d] + i);
    }
  }
  return positions;
}

std::optional<std::vector<Sharding>> ReadShardings(absl::string_view text) {
  std::vector<Sharding> shardings;
  const auto add = [&](absl::string_view one) {
    const std::optional<Sharding> sharding = ReadOneSharding(one);
    if (sharding) shardings.push_back(*sharding);
    return sharding.has_value();
  };
  const bool is_read =
      wire::ParseItems(text,
                       [&](Scanner& item) { return add(item.Group()); }) ||
      (shardings.empty() && add(text));
  return is_read ? std::optional(shardings) : std::nullopt;
}

std::string WriteSharding(const Sharding& sharding) {
  const int64_t count = ElementCount(sharding.tiles);
  const int64_t replicas = std::ssize(sharding.devices) / count;
  if (sharding.is_manual) return "{manual}";
  if (sharding.tiles.empty() && replicas == 1)
    return absl::StrCat("{maximal device=", sharding.devices[0], "}");
  if (count == 1) return "{replicated}";
  return absl::StrCat("{devices=[", absl::StrJoin(sharding.tiles, ","),
                      replicas > 1 ? absl::StrCat(",", replicas) : "", "]",
                      WriteDeviceOrder(sharding.devices),
                      replicas > 1 ? " last_tile_dim_replicate}" : "}");
}

std::string WriteShardings(const std::vector<Sharding>& shardings,
                           bool is_tuple) {
  const std::string list = wire::Joined(shardings, ", ", WriteSharding);
  return is_tuple && shardings.size() != 1 ? "{" + list + "}" : list;
}

std::optional<Sharding> ShardingOf(const Instruction& instruction) {
  const absl::string_view text =
      FindAttribute(instruction.attributes, "sharding");
  return text.empty() ? std::nullopt : ReadOneSharding(text);
}

Array ShardOf(const Array& whole, const Sharding& sharding, int64_t device) {
  const Dimensions& sizes = whole.shape.dimensions;
  Array shard = {{whole.shape.type, sharding.ShardSizes(sizes)}};
  for (int64_t position : sharding.PositionsOn(device, sizes))
    shard.elements.push_back(position < 0 ? Number(kShardPadding)
                                          : whole.elements[position]);
  return shard;
}

}  // namespace hlofuzz
