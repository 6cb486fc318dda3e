// Operations among devices.

#include "hlo/mesh/collectives.h"

#include "absl/strings/match.h"
#include "reference/values/literal.h"
#include "reference/values/operations/combiner.h"
#include "reference/values/shards.h"

namespace hlofuzz::values {

namespace {

const Meeting& MeetingOf(const Op& op) {
  const Meeting* meeting = op.context.meeting;
  if (meeting == nullptr || meeting->instruction != &op.instruction)
    throw Uninterpreted();
  return *meeting;
}

// The leaves of the operands on each device.
const std::vector<Value>& OperandsOfAll(const Op& op) {
  const Meeting& meeting = MeetingOf(op);
  if (std::ssize(meeting.operands) < meeting.count.all())
    throw Unsupported{"only some of its devices come to a collective"};
  return meeting.operands;
}

// The attribute's lists, with devices for its ids. Those are replicas, unless
// there is a channel. A list of replicas with a channel has all partitions.
DeviceGroups ListedGroups(const Op& op, const char* key, bool may_be_global) {
  const Meeting& meeting = MeetingOf(op);
  const auto [replicas, partitions] = meeting.count;
  const bool has_channel = !op.Text("channel_id").empty();
  const bool is_global = op.IsSet("use_global_device_ids");
  const bool names_partitions = has_channel && !may_be_global;
  const int64_t ids = is_global          ? replicas * partitions
                      : names_partitions ? partitions
                                         : replicas;
  std::optional<DeviceGroups> groups = ReadDeviceGroups(op.Text(key));
  if (!groups) throw Uninterpreted();
  if (groups->empty() && absl::EndsWith(key, "groups"))
    groups->push_back(FirstDevices(ids));
  const int64_t own_partition = meeting.device % partitions;
  for (Dimensions& group : *groups) {
    const Dimensions listed = std::exchange(group, {});
    const bool has_all_partitions = has_channel && may_be_global && !is_global;
    for (int64_t partition : has_all_partitions ? FirstDevices(partitions)
                                                : Dimensions{own_partition}) {
      for (int64_t id : listed) {
        if (id < 0 || id >= ids) throw Uninterpreted();
        group.push_back(is_global          ? id
                        : names_partitions ? meeting.device - partition + id
                                           : id * partitions + partition);
      }
    }
  }
  return *std::move(groups);
}

// The devices that this one meets.
class Peers {
 public:
  Peers(const Op& op, bool may_be_global) : operands_(OperandsOfAll(op)) {
    const int device = MeetingOf(op).device;
    for (Dimensions& group :
         ListedGroups(op, "replica_groups", may_be_global)) {
      if (const auto found = std::ranges::find(group, device);
          found != group.end()) {
        own = found - group.begin();
        devices_ = std::move(group);
      }
    }
  }

  int64_t count() const {
    if (devices_.empty()) throw Uninterpreted();
    return std::ssize(devices_);
  }
  const Tensor& Leaf(int64_t peer, size_t leaf) const {
    const Tensor& tensor = operands_[devices_.at(peer)].at(leaf);
    if (tensor.shape().dynamic != 0) throw Uninterpreted();
    return tensor;
  }

  // Its place among them, or -1 if it is in no group.
  int64_t own = -1;

 private:
  const std::vector<Value>& operands_;
  Dimensions devices_;
};

// Gives `make(leaf, tensor)` for each leaf of the operands.
template <typename Make>
Value ForEachLeaf(const Op& op, Make make) {
  Value value = op.AllLeaves();
  for (size_t leaf = 0; leaf < value.size(); ++leaf)
    value[leaf] = make(leaf, value[leaf]);
  return value;
}

Shape WithSize(const Tensor& like, int64_t dimension, int64_t size) {
  Shape shape = like.shape();
  shape.sizes.at(dimension) = size;
  return shape;
}

// The size of one peer's part.
int64_t PartOf(const Tensor& whole, int64_t dimension, const Peers& peers) {
  Require(whole.sizes().at(dimension) % peers.count() == 0,
          "its group doesn't divide the dimension");
  return whole.sizes()[dimension] / peers.count();
}

Element JoinedOverPeers(const Combiner& combiner, const Peers& peers,
                        size_t leaf, const Index& index) {
  const auto row_at = [&](int64_t n) {
    return Row{peers.Leaf(n + 1, leaf)[index]};
  };
  const int64_t others = peers.count() - 1;
  const Element joined =
      combiner.Accumulate(row_at(-1), {others, row_at}).at(0);
  // Even one peer may start from the identity, and a complex product with one
  // spreads a NaN or an infinity to the other part.
  return others == 0 && peers.Leaf(0, leaf).type().is_complex() &&
                 !(joined.real.is_finite() && joined.imaginary.is_finite())
             ? Element::Unspecified(Cause::kRounding)
             : joined;
}

Value AllReduce(const Op& op) {
  const Peers peers(op, /*may_be_global=*/true);
  const Combiner combiner(op, "to_apply");
  return ForEachLeaf(op, [&](size_t leaf, const Tensor& own) {
    return op.Build(own.shape(), [&](const Index& index) {
      return JoinedOverPeers(combiner, peers, leaf, index);
    });
  });
}

Value ReduceScatter(const Op& op) {
  const Peers peers(op, /*may_be_global=*/true);
  const Combiner combiner(op, "to_apply");
  const int64_t d = op.Number("dimensions");
  return ForEachLeaf(op, [&](size_t leaf, const Tensor& own) {
    const int64_t part = PartOf(own, d, peers);
    return op.Build(WithSize(own, d, part), [&](Index index) {
      index[d] += peers.own * part;
      return JoinedOverPeers(combiner, peers, leaf, index);
    });
  });
}

Value AllGather(const Op& op) {
  const Peers peers(op, /*may_be_global=*/true);
  const int64_t d = op.Number("dimensions");
  return ForEachLeaf(op, [&](size_t leaf, const Tensor& own) {
    const int64_t part = own.sizes().at(d);
    return op.Build(WithSize(own, d, part * peers.count()), [&](Index index) {
      const int64_t peer = std::exchange(index[d], index[d] % part) / part;
      return peers.Leaf(peer, leaf)[index];
    });
  });
}

// Each peer sends part i to peer i. Without a dimension, operands are the
// parts.
Value AllToAll(const Op& op) {
  const Peers peers(op, /*may_be_global=*/false);
  const int64_t d = op.Number("dimensions", -1);
  Require(d >= 0 || op.operand_count() == peers.count(),
          "it needs an operand for each device of its group");
  return ForEachLeaf(op, [&](size_t leaf, const Tensor& own) {
    if (d < 0) return peers.Leaf(static_cast<int64_t>(leaf), peers.own);
    const int64_t part = PartOf(own, d, peers);
    return op.Build(own.shape(), [&](Index index) {
      const int64_t peer = index[d] / part;
      index[d] += (peers.own - peer) * part;
      return peers.Leaf(peer, leaf)[index];
    });
  });
}

Value ZerosLikeOperands(const Op& op) {
  return ForEachLeaf(op, [](size_t, const Tensor& own) {
    return Tensor(own.shape(), ElementOf(own.type(), 0));
  });
}

Value CollectivePermute(const Op& op) {
  if (!op.Text("slice_sizes").empty()) throw Uninterpreted();
  const std::vector<Value>& operands = OperandsOfAll(op);
  for (const Dimensions& pair :
       ListedGroups(op, "source_target_pairs", /*may_be_global=*/false)) {
    if (pair.at(1) == MeetingOf(op).device) return operands[pair[0]];
  }
  return ZerosLikeOperands(op);
}

Value CollectiveBroadcast(const Op& op) {
  const Peers peers(op, /*may_be_global=*/false);
  if (peers.own < 0) return ZerosLikeOperands(op);
  return ForEachLeaf(
      op, [&](size_t leaf, const Tensor&) { return peers.Leaf(0, leaf); });
}

// Its tuple has the operands, the result and a context.
template <Handler kOperation>
Value Started(const Op& op) {
  Value leaves = op.AllLeaves();
  std::ranges::move(kOperation(op), std::back_inserter(leaves));
  return WithContext(op, std::move(leaves));
}

Value Finished(const Op& op) { return op.TupleElement(1); }

template <bool kOfReplica>
Value DeviceId(const Op& op) {
  const Meeting& meeting = MeetingOf(op);
  const int64_t partitions = meeting.count.partitions;
  return {Tensor(Shape{FindType("u32")},
                 Element::OfInteger(kOfReplica ? meeting.device / partitions
                                               : meeting.device % partitions))};
}

// That of an array at the edge of a manual region.
Sharding CutOf(const Op& op, const Instruction& whole, const Shape& shape) {
  const std::optional<Sharding> sharding = ShardingOf(whole);
  const DeviceCount count = MeetingOf(op).count;
  if (!sharding || sharding->is_manual || count.replicas > 1 ||
      shape.dynamic != 0 || !sharding->Fits(shape.rank(), count.partitions))
    throw Uninterpreted();
  return *sharding;
}

}  // namespace

Value ToShard(const Op& op) {
  const Tensor& whole = op.operand(0);
  const Sharding sharding =
      CutOf(op, op.context.module()[op.instruction.operands[0]], whole.shape());
  const Dimensions sizes(whole.sizes().begin(), whole.sizes().end()),
      own = sharding.ShardSizes(sizes);
  std::vector<Element> elements = op.context.Allocate(ElementCount(own));
  for (int64_t position : sharding.PositionsOn(MeetingOf(op).device, sizes))
    elements.push_back(position < 0 ? Element::Unspecified(Cause::kPadding)
                                    : whole.at(position));
  return {Tensor(op.Result(whole.type(), {own.begin(), own.end()}),
                 std::move(elements))};
}

// That replicas are equal is only a promise.
Value ToWhole(const Op& op) {
  const Shape& shape = op.declared().at(0);
  const Sharding sharding = CutOf(op, op.instruction, shape);
  std::vector<Tensor> shards, wholes;
  for (const Value& value : OperandsOfAll(op)) shards.push_back(value.at(0));
  Require(AreShardsOf(shards, sharding, shape),
          "its operand is no shard of it");
  for (const Dimensions& replica : sharding.Replicas(std::ssize(shards))) {
    op.context.MakeRoom(shape.count());
    wholes.push_back(Assemble(shards, sharding, shape, replica));
  }
  return {op.Build(shape, [&](const Index& index) {
    Element element = wholes[0][index];
    for (const Tensor& whole : wholes)
      element = Either(element, whole[index], Cause::kPromise);
    return element;
  })};
}

Handlers CollectiveHandlers() {
  return {{"all-gather", AllGather},
          {"all-gather-done", Finished},
          {"all-gather-start", Started<AllGather>},
          {"all-reduce", AllReduce},
          {"all-reduce-done", [](const Op& op) { return op.AllLeaves(); }},
          {"all-reduce-start", AllReduce},
          {"all-to-all", AllToAll},
          {"collective-broadcast", CollectiveBroadcast},
          {"collective-permute", CollectivePermute},
          {"collective-permute-done", Finished},
          {"collective-permute-start", Started<CollectivePermute>},
          {"partition-id", DeviceId<false>},
          {"reduce-scatter", ReduceScatter},
          {"replica-id", DeviceId<true>}};
}

}  // namespace hlofuzz::values
