// How many devices a module runs on, and the ways to spell lists of them.

#ifndef HLOFUZZ_HLO_MESH_DEVICES_H_
#define HLOFUZZ_HLO_MESH_DEVICES_H_

#include "hlo/array.h"
#include "hlo/module.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

// A program for more is neither interpreted nor run.
inline constexpr int64_t kMostDevices = 64;

// A device's number is its replica times `partitions`, plus its partition.
struct DeviceCount {
  int64_t replicas = 1;
  int64_t partitions = 1;

  int64_t all() const { return ElementCount({replicas, partitions}); }
};
DeviceCount DevicesOf(const Module& module);
// A Skip past kMostDevices.
absl::Status CheckDeviceLimit(const Module& module);

// One digit of the places in a list of devices.
struct MeshAxis {
  int64_t stride;
  int64_t size;

  int64_t DigitOf(int64_t place) const { return place / stride % size; }
};
using MeshAxes = std::vector<MeshAxis>;

// Of a mesh of these sizes, whose last axis varies fastest.
MeshAxes AxesOfMesh(const Dimensions& sizes);
// From 0 to `count` - 1.
Dimensions FirstDevices(int64_t count);
// What "<=[2,3]T(1,0)" stands for. Nothing if it is malformed or vast.
std::optional<Dimensions> TransposedDevices(const Dimensions& sizes,
                                            const Dimensions& order);

using DeviceGroups = std::vector<Dimensions>;

// The devices of a group differ only along these axes, the last fastest.
DeviceGroups GroupsAlong(const Dimensions& devices, const MeshAxes& axes);

// Such as "mesh['a'=2,'b'=3], device_ids=(5,4,3,2,1,0)".
struct NamedMesh {
  static std::optional<NamedMesh> Scan(Scanner& scanner);
  // Such as "{'a':(1)2, 'b'}". They join `taken`, and may overlap none of it.
  std::optional<MeshAxes> ScanAxes(Scanner& scanner, MeshAxes& taken) const;

  std::vector<std::string> names;
  Dimensions sizes;
  Dimensions devices;
};

// Replica groups or pairs of source and target: as a list, as an iota, or as
// axes of a mesh.
std::optional<DeviceGroups> ReadDeviceGroups(absl::string_view text);
// As a list, which every XLA reads.
std::string WriteDeviceGroups(const DeviceGroups& groups);

// As an iota such as "<=[2,3]T(1,0)" if there is one, and else as a list.
std::string WriteDeviceOrder(const Dimensions& devices);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_MESH_DEVICES_H_
