#include "hlo/mesh/devices.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "base/status.h"

namespace hlofuzz {

namespace {

constexpr int64_t kMostListedDevices = 1 << 20;

bool AreMeshSizes(const Dimensions& sizes) {
  return std::ranges::all_of(sizes, [](int64_t size) { return size >= 1; }) &&
         ElementCount(sizes) <= kMostListedDevices;
}

// Such as "[2,3]T(1,0)".
std::optional<Dimensions> ScanIotaOfDevices(Scanner& scanner) {
  const auto sizes = scanner.IntegerList('[', ']');
  if (!sizes) return std::nullopt;
  const auto order = scanner.Eat('T') ? scanner.IntegerList('(', ')')
                                      : FirstDevices(std::ssize(*sizes));
  return order ? TransposedDevices(*sizes, *order) : std::nullopt;
}

std::optional<std::string> ScanAxisName(Scanner& scanner) {
  if (!scanner.Eat('\'')) return scanner.QuotedString();
  const size_t start = scanner.position();
  while (scanner.PeekAdjacent() != '\'') {
    if (scanner.PeekAdjacent() == '\0') return std::nullopt;
    scanner.Rewind(scanner.position() + 1);
  }
  std::string name(scanner.Since(start));
  scanner.Eat('\'');
  return name;
}

bool AreApart(MeshAxis a, MeshAxis b) {
  return a.stride % (b.stride * b.size) == 0 ||
         b.stride % (a.stride * a.size) == 0;
}

std::optional<DeviceGroups> ScanDeviceGroups(Scanner& scanner) {
  if (scanner.Eat('{')) {
    DeviceGroups groups;
    while (const auto group = scanner.IntegerList()) {
      groups.push_back(*group);
      scanner.Eat(',');
    }
    return scanner.Eat('}') ? std::optional(groups) : std::nullopt;
  }
  if (const auto sizes = scanner.IntegerList('[', ']')) {
    const auto devices =
        scanner.Eat("<=") ? ScanIotaOfDevices(scanner) : std::nullopt;
    if (!devices || sizes->size() != 2 || !AreMeshSizes(*sizes) ||
        ElementCount(*sizes) != std::ssize(*devices))
      return std::nullopt;
    return GroupsAlong(*devices, {{1, sizes->back()}});
  }
  const auto mesh = NamedMesh::Scan(scanner);
  MeshAxes taken;
  const auto axes = mesh ? mesh->ScanAxes(scanner, taken) : std::nullopt;
  if (!axes) return std::nullopt;
  return GroupsAlong(mesh->devices, *axes);
}

}  // namespace

DeviceCount DevicesOf(const Module& module) {
  const auto count = [&](const char* key) -> int64_t {
    int64_t number = 1;
    return absl::SimpleAtoi(FindAttribute(module.attributes, key), &number)
               ? std::max<int64_t>(number, 1)
               : 1;
  };
  return {count("replica_count"), count("num_partitions")};
}

absl::Status CheckDeviceLimit(const Module& module) {
  return DevicesOf(module).all() <= kMostDevices
             ? absl::OkStatus()
             : Skip("the program needs more than ", kMostDevices, " devices");
}

MeshAxes AxesOfMesh(const Dimensions& sizes) {
  MeshAxes axes;
  int64_t stride = ElementCount(sizes);
  for (int64_t size : sizes) axes.push_back({stride /= size, size});
  return axes;
}

Dimensions FirstDevices(int64_t count) {
  Dimensions devices(count);
  std::iota(devices.begin(), devices.end(), 0);
  return devices;
}

std::optional<Dimensions> TransposedDevices(const Dimensions& sizes,
                                            const Dimensions& order) {
  if (sizes.empty() || !AreMeshSizes(sizes) ||
      !std::ranges::is_permutation(order, FirstDevices(std::ssize(sizes))))
    return std::nullopt;
  const MeshAxes axes = AxesOfMesh(sizes);
  MeshAxes ordered;
  for (int64_t axis : order) {
    if (axes[axis].size > 1) ordered.push_back(axes[axis]);
  }
  return GroupsAlong(FirstDevices(ElementCount(sizes)), ordered)[0];
}

DeviceGroups GroupsAlong(const Dimensions& devices, const MeshAxes& axes) {
  Dimensions offsets = {0};
  for (const MeshAxis& axis : axes) {
    for (int64_t offset : std::exchange(offsets, {})) {
      for (int64_t digit = 0; digit < axis.size; ++digit)
        offsets.push_back(offset + digit * axis.stride);
    }
  }
  DeviceGroups groups;
  for (int64_t first = 0; first < std::ssize(devices); ++first) {
    if (std::ranges::any_of(
            axes, [&](MeshAxis axis) { return axis.DigitOf(first) != 0; }))
      continue;
    Dimensions& group = groups.emplace_back();
    for (int64_t offset : offsets) group.push_back(devices[first + offset]);
  }
  return groups;
}

std::optional<NamedMesh> NamedMesh::Scan(Scanner& scanner) {
  constexpr size_t kMostAxes = 64;
  NamedMesh mesh;
  if (scanner.Eat("maximal_mesh[device_id=")) {
    mesh.devices = {scanner.Integer().value_or(-1)};
    return scanner.Eat(']') ? std::optional(mesh) : std::nullopt;
  }
  if (!scanner.Eat("mesh[")) return std::nullopt;
  while (const auto name = ScanAxisName(scanner)) {
    mesh.names.push_back(*name);
    mesh.sizes.push_back(scanner.Eat('=') ? scanner.Integer().value_or(0) : 0);
    scanner.Eat(',');
  }
  if (!scanner.Eat(']') || mesh.sizes.size() > kMostAxes ||
      !AreMeshSizes(mesh.sizes))
    return std::nullopt;
  const int64_t count = ElementCount(mesh.sizes);
  const size_t end = scanner.position();
  if (!scanner.Eat(',') || !scanner.Eat("device_ids=")) {
    scanner.Rewind(end);
    mesh.devices = FirstDevices(count);
    return mesh;
  }
  auto devices = scanner.IntegerList('(', ')');
  if (!devices && scanner.Eat('(')) {
    devices = ScanIotaOfDevices(scanner);
    if (!scanner.Eat(')')) return std::nullopt;
  }
  if (!devices || std::ssize(*devices) != count) return std::nullopt;
  mesh.devices = *std::move(devices);
  return mesh;
}

std::optional<MeshAxes> NamedMesh::ScanAxes(Scanner& scanner,
                                            MeshAxes& taken) const {
  if (!scanner.Eat('{')) return std::nullopt;
  MeshAxes axes;
  while (const auto name = ScanAxisName(scanner)) {
    size_t index = std::ranges::find(names, *name) - names.begin();
    // Its number may stand for its name.
    if (index == names.size() &&
        (!absl::SimpleAtoi(*name, &index) || index >= names.size()))
      return std::nullopt;
    MeshAxis axis = AxesOfMesh(sizes)[index];
    if (scanner.Eat(":(")) {
      const int64_t before = scanner.Integer().value_or(0);
      const int64_t size = scanner.Eat(')') ? scanner.Integer().value_or(0) : 0;
      if (!AreMeshSizes({before, size}) || axis.size % (before * size) != 0)
        return std::nullopt;
      axis = {axis.stride * axis.size / (before * size), size};
    }
    if (!std::ranges::all_of(taken, std::bind_front(AreApart, axis)))
      return std::nullopt;
    if (axis.size > 1) axes.push_back(taken.emplace_back(axis));
    scanner.Eat(',');
  }
  return scanner.Eat('}') ? std::optional(axes) : std::nullopt;
}

std::optional<DeviceGroups> ReadDeviceGroups(absl::string_view text) {
  if (text.empty()) return DeviceGroups();
  Scanner scanner(text);
  const std::optional<DeviceGroups> groups = ScanDeviceGroups(scanner);
  return scanner.AtEnd() ? groups : std::nullopt;
}

std::string WriteDeviceGroups(const DeviceGroups& groups) {
  std::vector<std::string> lists;
  for (const Dimensions& group : groups)
    lists.push_back(absl::StrCat("{", absl::StrJoin(group, ","), "}"));
  return absl::StrCat("{", absl::StrJoin(lists, ","), "}");
}

std::string WriteDeviceOrder(const Dimensions& devices) {
  // Guesses the axes from the fastest on, and then tries them.
  MeshAxes axes;
  for (int64_t step = 1; step < std::ssize(devices); step *= axes[0].size) {
    MeshAxis axis = {devices[step], 2};
    while (step * axis.size < std::ssize(devices) &&
           devices[step * axis.size] == axis.stride * axis.size)
      ++axis.size;
    axes.insert(axes.begin(), axis);
  }
  Dimensions sizes(axes.size(), 1), order;
  for (const MeshAxis& axis : axes) {
    order.push_back(std::ranges::count_if(
        axes, [&](MeshAxis other) { return other.stride > axis.stride; }));
    sizes[order.back()] = axis.size;
  }
  if (TransposedDevices(sizes, order) != devices)
    return absl::StrJoin(devices, ",");
  return absl::StrCat(
      "<=[", absl::StrJoin(sizes, ","), "]",
      axes.size() > 1 ? "T(" + absl::StrJoin(order, ",") + ")" : "");
}

}  // namespace hlofuzz
