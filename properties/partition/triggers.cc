#include "properties/partition/triggers.h"

#include "base/status.h"
#include "base/text.h"
#include "hlo/mesh/collectives.h"

namespace hlofuzz {

namespace {

bool IsOfKind(const Sharding& sharding, const Dimensions& sizes,
              absl::string_view kind) {
  const int64_t tiles = ElementCount(sharding.tiles);
  if (kind == "single") return sharding.devices.size() == 1;
  if (kind == "uneven") return !sharding.Divides(sizes);
  if (kind == "partial")
    return tiles > 1 && tiles < std::ssize(sharding.devices);
  return tiles > 1;
}

}  // namespace

std::optional<Case> WithoutShardings(const Case& original, const Names& kinds) {
  const Module& module = original.module;
  // The shapes inside a manual region depend on those at its edges.
  std::vector<bool> is_edge(module.instructions.size());
  for (InstructionId id = 0; id < module.instructions.size(); ++id) {
    if (IsCustomCall(module[id], kToWhole)) is_edge[id] = true;
    if (IsCustomCall(module[id], kToShard))
      is_edge[module[id].operands.at(0)] = true;
  }
  std::optional<Case> result;
  for (InstructionId id = 0; id < module.instructions.size(); ++id) {
    const std::optional<Sharding> sharding = ShardingOf(module[id]);
    const auto arrays = ArraysOf(module[id].shape);
    if (is_edge[id] || !sharding || !arrays || arrays->size() != 1 ||
        !std::ranges::all_of(kinds, [&](const std::string& kind) {
          return IsOfKind(*sharding, arrays->front().dimensions, kind);
        }))
      continue;
    if (!result) result = original;
    SetAttribute(result->module[id].attributes, "sharding", WriteSharding({}));
  }
  return result;
}

absl::Status CheckKindsOfSharding(const Names& kinds) {
  for (const std::string& kind : kinds) {
    if (!IsOneOf(kind, {"partial", "single", "tiled", "uneven"}))
      return Invalid("'", kind, "' is no kind of sharding");
  }
  return absl::OkStatus();
}

}  // namespace hlofuzz
