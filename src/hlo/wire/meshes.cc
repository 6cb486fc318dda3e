// Shardings and replica groups that name the axes of a mesh.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "hlo/wire/text.h"

namespace hlofuzz::wire {
namespace {

using Mesh = MeshGroups::Mesh;
using Axes = google::protobuf::RepeatedPtrField<MeshGroups::Axis>;

std::string PrintAxisName(const Mesh::Axis& axis) {
  return absl::StrCat("'", absl::CEscape(axis.name()), "'");
}

bool IsOneDevice(const Mesh& mesh) {
  return mesh.axes().empty() && !mesh.device_ids().empty();
}

std::string PrintMesh(const Mesh& mesh) {
  std::string devices = absl::StrJoin(mesh.device_ids(), ",");
  if (IsOneDevice(mesh))
    return absl::StrCat("maximal_mesh[device_id=", devices, "]");
  if (const Mesh::Iota& iota = mesh.iota_transform();
      iota.reshape_dims_size() > 1) {
    devices = absl::StrCat("[", absl::StrJoin(iota.reshape_dims(), ","), "]T(",
                           absl::StrJoin(iota.transpose_perm(), ","), ")");
  }
  const auto print = [](const Mesh::Axis& axis) {
    return absl::StrCat(PrintAxisName(axis), "=", axis.size());
  };
  return absl::StrCat("mesh[", Joined(mesh.axes(), ",", print), "]",
                      devices.empty() ? "" : ", device_ids=(" + devices + ")");
}

// Without braces.
std::string PrintAxes(const Axes& axes, const Mesh& mesh) {
  return Joined(axes, ",", [&](const MeshGroups::Axis& axis) {
    const int64_t index = axis.mesh_axis_index();
    std::string out = index >= 0 && index < mesh.axes_size()
                          ? PrintAxisName(mesh.axes(static_cast<int>(index)))
                          : absl::StrCat("'", index, "'");
    if (axis.has_sub_axis_info()) {
      absl::StrAppend(&out, ":(", axis.sub_axis_info().pre_size(), ")",
                      axis.sub_axis_info().size());
    }
    return out;
  });
}

bool AreAllOf(const Axes& axes, const Mesh& mesh) {
  return !axes.empty() && axes.size() == mesh.axes_size() &&
         std::ranges::none_of(axes, &MeshGroups::Axis::has_sub_axis_info);
}

}  // namespace

std::string PrintMeshGroups(const MeshGroups& groups) {
  return absl::StrCat(PrintMesh(groups.mesh()), " {",
                      PrintAxes(groups.axes(), groups.mesh()), "}");
}

std::string PrintNamedSharding(const NamedSharding& sharding) {
  const Mesh& mesh = sharding.mesh();
  const std::string start = "{" + PrintMesh(mesh);
  if (IsOneDevice(mesh)) return start + "}";
  std::string lists;
  const auto add = [&](absl::string_view key, const Axes& axes) {
    if (!axes.empty())
      absl::StrAppend(&lists, ", ", key, "{", PrintAxes(axes, mesh), "}");
  };
  const std::string reduction =
      sharding.reduction_op() == NamedSharding::SUM
          ? ""
          : NamedSharding::Reduction_Name(sharding.reduction_op());
  add("replicated=", sharding.replicated_axes());
  add("unreduced=" + absl::AsciiStrToLower(reduction),
      sharding.unreduced_axes());
  add("manual=", sharding.manual_axes());
  if (sharding.dim_shardings().empty()) {
    if (lists.empty()) return start + ", replicated}";
    if (AreAllOf(sharding.manual_axes(), mesh)) return start + ", manual}";
  }
  const auto print = [&](const NamedSharding::Dimension& dimension) {
    const char* open = dimension.axes().empty() ? "?" : ",?";
    return absl::StrCat("{", PrintAxes(dimension.axes(), mesh),
                        dimension.is_closed() ? "" : open, "}");
  };
  return absl::StrCat(start, ", [",
                      Joined(sharding.dim_shardings(), ", ", print), "]", lists,
                      "}");
}

}  // namespace hlofuzz::wire
