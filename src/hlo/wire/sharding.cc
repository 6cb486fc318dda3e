// Shardings and replica groups, which both lay devices out in tiles.

#include "absl/strings/ascii.h"
#include "hlo/mesh/devices.h"
#include "hlo/wire/text.h"

namespace hlofuzz::wire {
namespace {

// "[2,4]T(1,0)": the devices 0 to 7 in a grid, transposed.
template <typename Iota>
bool ScanIota(Scanner& scanner, Iota& iota) {
  if (!ScanList(scanner, iota.mutable_iota_reshape_dims(), '[', ']')) {
    return false;
  }
  if (scanner.Eat('T')) {
    return ScanList(scanner, iota.mutable_iota_transpose_perm(), '(', ')');
  }
  for (int i = 0; i < iota.iota_reshape_dims_size(); ++i) {
    iota.add_iota_transpose_perm(i);
  }
  return true;
}

template <typename Iota>
std::string PrintIota(const Iota& iota) {
  std::string out =
      absl::StrCat("<=[", absl::StrJoin(iota.iota_reshape_dims(), ","), "]");
  if (iota.iota_reshape_dims_size() > 1) {
    absl::StrAppend(&out, "T(", absl::StrJoin(iota.iota_transpose_perm(), ","),
                    ")");
  }
  return out;
}

bool ParseType(absl::string_view word, Sharding::Type& type) {
  return Sharding::Type_Parse(absl::AsciiStrToUpper(word), &type) &&
         type != Sharding::TUPLE;
}

std::string PrintType(int type) {
  return Sharding::Type_IsValid(type)
             ? absl::AsciiStrToLower(Sharding::Type_Name(type))
             : absl::StrCat("type", type);
}

bool ScanDevices(Scanner& scanner, Sharding& sharding) {
  sharding.set_type(Sharding::OTHER);
  if (!ScanList(scanner, sharding.mutable_tile_assignment_dimensions(), '[',
                ']')) {
    return false;
  }
  if (scanner.Eat("<=")) return ScanIota(scanner, sharding);
  while (const auto device = scanner.Integer()) {
    sharding.add_tile_assignment_devices(*device);
    scanner.Eat(',');
  }
  return true;
}

bool ScanClause(Scanner& scanner, Sharding& sharding) {
  const absl::string_view word = scanner.Word();
  scanner.Eat('=');
  Sharding::Type type = Sharding::REPLICATED;
  if (word == "devices") return ScanDevices(scanner, sharding);
  if (word == "metadata") return !scanner.Group().empty();
  if (word == "last_tile_dims") {
    return ParseItems(scanner.Group(), [&](Scanner& item) {
      if (!ParseType(item.Word(), type)) return false;
      sharding.add_last_tile_dims(type);
      return true;
    });
  }
  if (word == "last_tile_dim_replicate") {
    sharding.set_replicate_on_last_tile_dim(true);
    return true;
  }
  if (ParseType(word, type)) {
    sharding.set_type(type);
    return true;
  }
  const std::optional<int64_t> number = scanner.Integer();
  if (number && word == "device") {
    sharding.add_tile_assignment_dimensions(1);
    sharding.add_tile_assignment_devices(*number);
    return true;
  }
  if (!number || (word != "shard_as" && word != "shard_like")) return false;
  sharding.set_is_shard_group(true);
  sharding.set_shard_group_id(*number);
  sharding.set_shard_group_type(word == "shard_as" ? Sharding::AS
                                                   : Sharding::LIKE);
  return true;
}

bool ScanSingle(Scanner& scanner, Sharding& sharding) {
  if (!scanner.Eat('{')) return false;
  while (!scanner.Eat('}')) {
    if (!ScanClause(scanner, sharding)) return false;
  }
  return true;
}

std::string PrintSingle(const Sharding& sharding) {
  if (sharding.has_named_sharding())
    return PrintNamedSharding(sharding.named_sharding());
  const std::string devices =
      absl::StrJoin(sharding.tile_assignment_devices(), ",");
  std::string out = "{";
  if (sharding.type() == Sharding::OTHER) {
    absl::StrAppend(
        &out, "devices=[",
        absl::StrJoin(sharding.tile_assignment_dimensions(), ","), "]",
        sharding.iota_reshape_dims().empty() ? devices : PrintIota(sharding));
  } else {
    out += PrintType(sharding.type());
  }
  if (sharding.type() == Sharding::MAXIMAL) out += " device=" + devices;
  if (sharding.replicate_on_last_tile_dim()) out += " last_tile_dim_replicate";
  if (!sharding.last_tile_dims().empty()) {
    absl::StrAppend(&out, " last_tile_dims={",
                    Joined(sharding.last_tile_dims(), ", ", PrintType), "}");
  }
  if (sharding.is_shard_group()) {
    absl::StrAppend(&out,
                    sharding.shard_group_type() == Sharding::AS
                        ? " shard_as "
                        : " shard_like ",
                    sharding.shard_group_id());
  }
  return out + "}";
}

// Lists the devices that an iota stands for, unless it is malformed or vast.
void ExpandIota(Sharding& sharding) {
  const auto& sizes = sharding.iota_reshape_dims();
  const auto& order = sharding.iota_transpose_perm();
  const auto devices = TransposedDevices({sizes.begin(), sizes.end()},
                                         {order.begin(), order.end()});
  if (!devices) return;
  sharding.mutable_tile_assignment_devices()->Add(devices->begin(),
                                                  devices->end());
  sharding.clear_iota_reshape_dims();
}

}  // namespace

bool ParseSharding(absl::string_view text, Sharding& sharding) {
  Scanner scanner(text);
  if (!scanner.Eat('{')) return false;
  if (scanner.Peek() != '{' && scanner.Peek() != '}') {
    scanner.Rewind(0);
    return ScanSingle(scanner, sharding) && scanner.AtEnd();
  }
  sharding.set_type(Sharding::TUPLE);
  return ParseItems(text, [&](Scanner& item) {
    return ScanSingle(item, *sharding.add_tuple_shardings());
  });
}

std::string PrintSharding(const Sharding& sharding) {
  if (sharding.type() != Sharding::TUPLE) return PrintSingle(sharding);
  return absl::StrCat(
      "{", Joined(sharding.tuple_shardings(), ", ", PrintSingle), "}");
}

std::string CanonicalSharding(absl::string_view text) {
  Sharding sharding;
  if (!ParseSharding(text, sharding)) return std::string(text);
  ExpandIota(sharding);
  auto& elements = *sharding.mutable_tuple_shardings();
  for (Sharding& element : elements) ExpandIota(element);
  if (elements.empty()) return PrintSharding(sharding);
  std::string first = PrintSingle(elements[0]);
  for (const Sharding& element : elements) {
    if (PrintSingle(element) != first) return PrintSharding(sharding);
  }
  return first;
}

bool ParseReplicaGroups(absl::string_view text, Instruction& instruction) {
  DeviceList& list = *instruction.mutable_collective_device_list();
  Scanner scanner(text);
  const auto sizes = scanner.IntegerList('[', ']');
  if (!sizes) {
    return ParseItems(text, [&](Scanner& item) {
      return ScanList(item, list.add_replica_groups()->mutable_replica_ids());
    });
  }
  if (sizes->size() != 2 || !scanner.Eat("<=")) return false;
  DeviceList::Iota& iota = *list.mutable_iota_replica_group_list();
  iota.set_num_replica_groups(sizes->front());
  iota.set_num_devices_per_group(sizes->back());
  return ScanIota(scanner, iota) && scanner.AtEnd();
}

std::string PrintReplicaGroups(const Instruction& instruction) {
  const DeviceList& list = instruction.collective_device_list();
  if (instruction.has_mesh_axes_replica_group_list())
    return PrintMeshGroups(instruction.mesh_axes_replica_group_list());
  if (list.has_iota_replica_group_list() ||
      instruction.has_iota_collective_device_list()) {
    const DeviceList::Iota& iota =
        list.has_iota_replica_group_list()
            ? list.iota_replica_group_list()
            : instruction.iota_collective_device_list();
    return absl::StrCat("[", iota.num_replica_groups(), ",",
                        iota.num_devices_per_group(), "]", PrintIota(iota));
  }
  const auto& groups = instruction.replica_groups().empty()
                           ? list.replica_groups()
                           : instruction.replica_groups();
  if (groups.empty() && !instruction.has_collective_device_list() &&
      instruction.opcode() != "collective-broadcast") {
    return "";
  }
  const auto print = [](const ReplicaGroup& group) {
    return Braced(group.replica_ids());
  };
  return absl::StrCat("{", Joined(groups, ",", print), "}");
}

}  // namespace hlofuzz::wire
