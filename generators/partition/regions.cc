#include "generators/partition/regions.h"

#include "generators/partition/features.h"
#include "hlo/mesh/collectives.h"

namespace hlofuzz {

namespace {

using namespace feature;

// Along some axes of a mesh. A reducer may have no collective.
std::optional<DeviceGroups> DrawGroups(Scope& scope) {
  if (scope.is_pure()) return std::nullopt;
  Sampler& sampler = scope.sampler();
  const DrawnMesh mesh =
      DrawMeshOf(DevicesOf(scope.module()).partitions, sampler);
  const MeshAxes all = AxesOfMesh(mesh.sizes);
  MeshAxes axes;
  for (int64_t i : DrawPermutation(sampler, static_cast<int>(all.size()))) {
    if (sampler.Chance(axes.empty() ? 95 : 35)) axes.push_back(all[i]);
  }
  return GroupsAlong(mesh.devices, axes);
}

Attributes AmongPartitions(Scope& scope, const DeviceGroups& groups,
                           const char* key = "replica_groups") {
  return {{"channel_id", absl::StrCat(scope.NextEffect())},
          {key, WriteDeviceGroups(groups)}};
}

Attributes AmongDevices(Scope& scope, const DeviceGroups& groups) {
  Attributes attributes = AmongPartitions(scope, groups);
  attributes.push_back({"use_global_device_ids", "true"});
  return attributes;
}

Attributes WithDimension(Attributes attributes, int64_t dimension) {
  attributes.push_back({"dimensions", ListOf({dimension})});
  return attributes;
}

// `x` with a dimension that a group divides, and that dimension.
std::optional<std::pair<Value, int>> MadeDivisible(Scope& scope, const Value& x,
                                                   int64_t parts) {
  if (x.rank() == 0) return std::nullopt;
  const int d = static_cast<int>(scope.sampler().Draw(x.rank()));
  if (x.dimensions[d] % parts == 0) return std::pair(x, d);
  if (x.size() * parts > scope.most_elements()) return std::nullopt;
  ArrayShape longer = x;
  longer.dimensions[d] *= parts;
  Values pieces = {x};
  while (std::ssize(pieces) < parts) pieces.push_back(scope.Obtain(x));
  return std::pair(
      scope.Emit("concatenate", longer, pieces, WithDimension({}, d)), d);
}

Result AddAllReduce(Scope& scope, const Value& x) {
  const auto groups = DrawGroups(scope);
  if (!groups) return std::nullopt;
  return scope.Emit("all-reduce", x, {x}, AmongDevices(scope, *groups),
                    {{"to_apply", AddCombiner(scope, {x}).first}});
}

Result AddAllGather(Scope& scope, const Value& x) {
  const auto groups = DrawGroups(scope);
  if (!groups || x.rank() == 0) return std::nullopt;
  ArrayShape shape = x;
  const int64_t d = scope.sampler().Draw(x.rank());
  shape.dimensions[d] *= std::ssize(groups->front());
  if (shape.size() > scope.most_elements()) return std::nullopt;
  return scope.Emit("all-gather", shape, {x},
                    WithDimension(AmongDevices(scope, *groups), d));
}

Result AddReduceScatter(Scope& scope, const Value& x) {
  const auto groups = DrawGroups(scope);
  const auto whole = groups
                         ? MadeDivisible(scope, x, std::ssize(groups->front()))
                         : std::nullopt;
  if (!whole) return std::nullopt;
  const auto& [operand, d] = *whole;
  ArrayShape shape = operand;
  shape.dimensions[d] /= std::ssize(groups->front());
  return scope.Emit("reduce-scatter", shape, {operand},
                    WithDimension(AmongDevices(scope, *groups), d),
                    {{"to_apply", AddCombiner(scope, {x}).first}});
}

Result AddAllToAll(Scope& scope, const Value& x) {
  const auto groups = DrawGroups(scope);
  const auto whole = groups
                         ? MadeDivisible(scope, x, std::ssize(groups->front()))
                         : std::nullopt;
  if (!whole) return std::nullopt;
  const auto& [operand, d] = *whole;
  return scope.Emit("all-to-all", operand, {operand},
                    WithDimension(AmongPartitions(scope, *groups), d));
}

// Each group is a ring, a line, or has gaps.
Result AddPermute(Scope& scope, const Value& x) {
  const auto groups = DrawGroups(scope);
  if (!groups) return std::nullopt;
  Sampler& sampler = scope.sampler();
  const size_t size = groups->front().size(), shift = 1 + sampler.Draw(size);
  const int way = static_cast<int>(sampler.Draw(3));
  DeviceGroups pairs;
  for (const Dimensions& group : *groups) {
    for (size_t i = 0; i < size; ++i) {
      if (pairs.empty() || way == 0 ||
          (way == 1 ? i + shift < size : sampler.Chance(60)))
        pairs.push_back({group[i], group[(i + shift) % size]});
    }
  }
  return scope.Emit("collective-permute", x, {x},
                    AmongPartitions(scope, pairs, "source_target_pairs"));
}

Result AddGroupBroadcast(Scope& scope, const Value& x) {
  const auto groups = DrawGroups(scope);
  if (!groups) return std::nullopt;
  return scope.Emit("collective-broadcast", x, {x},
                    AmongPartitions(scope, *groups));
}

Result AddDeviceId(Scope& scope, const Value& x) {
  if (scope.is_pure()) return std::nullopt;
  const Value id =
      scope.Emit(scope.sampler().Chance(15) ? "replica-id" : "partition-id",
                 {FindNumberType("u32")}, {});
  return Combine(scope, x, scope.Coerce(id, x));
}

constexpr Family kCollectiveFamilies[] = {{kAllReduce, AddAllReduce},
                                          {kAllGather, AddAllGather},
                                          {kReduceScatter, AddReduceScatter},
                                          {kAllToAll, AddAllToAll},
                                          {kPermute, AddPermute},
                                          {kGroupBroadcast, AddGroupBroadcast},
                                          {kDeviceId, AddDeviceId}};

void AddSomeCollective(Scope& body) {
  Sampler& sampler = body.sampler();
  const Family family = sampler.Pick(kCollectiveFamilies);
  if ((family.feature != kGroupBroadcast || sampler.Chance(15)) &&
      family.add(body, Value(body.values().back())))
    sampler.Note(family.feature);
}

}  // namespace

Value AddManualRegion(ProgramDraft& draft, Scope& scope,
                      const DrawnMesh& mesh) {
  Sampler& sampler = scope.sampler();
  sampler.Note(kManualRegion);
  sampler.SwitchOn(kCollectives);
  const Sharding manual = {.is_manual = true};
  Scope body(scope, Scope::Role::kCallee);
  Instruction call = {.opcode = "call", .callees = {{"to_apply", body.id()}}};
  for (int count = sampler.DrawCount(2); count > 0; --count) {
    const Value x = scope.Pick();
    const Sharding cut = DrawSharding(mesh, x.dimensions, Cut::kEven, sampler);
    const Value shard = body.Parameter({x.type, cut.ShardSizes(x.dimensions)});
    const InstructionId whole =
        scope.Add(ShardingCall(kConstraint, x.id, x.text(), &cut));
    call.operands.push_back(
        scope.Add(ShardingCall(kToShard, whole, shard.text(), &manual)));
  }

  const auto outer = std::exchange(draft.families, kCollectiveFamilies);
  for (int rounds = sampler.DrawCount(3); rounds > 0; --rounds) {
    body.Grow(static_cast<int>(sampler.Draw(2)));
    AddSomeCollective(body);
  }
  body.Grow(static_cast<int>(sampler.Draw(2)));
  draft.families = outer;
  Value result = body.values().back();
  if (result.rank() == 0) result = body.Coerce(result, {result.type, {1}});
  body.Finish(result.id);

  const Sharding cut =
      DrawSharding(mesh, result.dimensions, Cut::kEveryAxis, sampler);
  ArrayShape whole = result;
  for (int d = 0; d < whole.rank(); ++d) whole.dimensions[d] *= cut.tiles[d];
  call.shape = result.text();
  const InstructionId shard = scope.Add(ShardingCall(
      kConstraint, scope.Add(std::move(call)), result.text(), &manual));
  return scope.Offer(
      scope.Add(ShardingCall(kToWhole, shard, whole.text(), &cut)), whole);
}

}  // namespace hlofuzz
