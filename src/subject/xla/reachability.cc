#include "subject/xla/graphs.h"
#include "xla/hlo/analysis/hlo_dfs_reachability.h"
#include "xla/hlo/analysis/hlo_reachability.h"

namespace hlofuzz {

namespace {

using xla::HloInstruction;
using xla::HloReachabilityMap;

template <typename Interface, typename Xla>
class XlaQueries : public Interface {
 public:
  XlaQueries(const XlaModule& module, std::unique_ptr<Xla> map)
      : module_(module), map_(std::move(map)) {}

  bool IsReachable(InstructionId from, InstructionId to) override {
    return map_->IsReachable(Get(from), Get(to));
  }
  bool IsConnected(InstructionId a, InstructionId b) override {
    return map_->IsConnected(Get(a), Get(b));
  }
  bool IsPresent(const LoadedModule& owner, InstructionId id) override {
    return map_->IsPresent(
        static_cast<const XlaGraph&>(owner).xla().instruction(id));
  }
  std::function<int64_t()> PrepareQueries(const IdPairs& reachable,
                                          const IdPairs& connected) override {
    const auto translated = [&](const IdPairs& pairs) {
      std::vector<std::pair<const HloInstruction*, const HloInstruction*>> list;
      for (const auto& [a, b] : pairs) list.emplace_back(Get(a), Get(b));
      return list;
    };
    return Interface::Asking(*map_, translated(reachable),
                             translated(connected));
  }

 protected:
  const HloInstruction* Get(InstructionId id) const {
    return module_.instruction(id);
  }
  auto Get(IdSpan ids) const {
    return module_.instructions<const HloInstruction*>(ids);
  }

  const XlaModule& module_;
  std::unique_ptr<Xla> map_;
};

class XlaMap : public XlaQueries<ReachabilityUnderTest, HloReachabilityMap> {
 public:
  using XlaQueries::XlaQueries;

  void SetReachable(InstructionId from, InstructionId to) override {
    map_->SetReachable(Get(from), Get(to));
  }
  bool SetToUnion(IdSpan inputs, InstructionId id) override {
    return map_->SetReachabilityToUnion(Get(inputs), Get(id));
  }
  void FastSetToUnion(IdSpan inputs, InstructionId id, bool by_index) override {
    if (!by_index) {
      return map_->FastSetReachabilityToUnion(Get(inputs), Get(id));
    }
    std::vector<HloReachabilityMap::Index> indices;
    for (auto* input : Get(inputs)) indices.push_back(map_->GetIndex(input));
    map_->FastSetReachabilityToUnion(indices, map_->GetIndex(Get(id)));
  }
  void Replace(InstructionId original, InstructionId replacement) override {
    map_->Replace(Get(original), Get(replacement));
  }
  void UpdateThrough(InstructionId id) override {
    map_->UpdateReachabilityThroughInstruction(Get(id));
  }
};

}  // namespace

std::unique_ptr<ReachabilityUnderTest> XlaGraph::BuildMap(ComputationId id,
                                                          MapEdges edges) {
  const xla::HloComputation* computation = xla_.computation(id);
  if (edges == MapEdges::kAll) {
    return std::make_unique<XlaMap>(xla_,
                                    HloReachabilityMap::Build(computation));
  }
  if (edges == MapEdges::kNone) {
    return std::make_unique<XlaMap>(
        xla_, std::make_unique<HloReachabilityMap>(
                  xla_.instructions<const HloInstruction*>(
                      xla_.model().computations[id].instructions)));
  }
  const auto select = [edges](const HloInstruction* user,
                              std::vector<HloInstruction*>* inputs) {
    const auto add = [&](const auto& list) {
      inputs->insert(inputs->end(), list.begin(), list.end());
    };
    edges == MapEdges::kOperands ? add(user->operands())
                                 : add(user->control_predecessors());
  };
  return std::make_unique<XlaMap>(
      xla_, HloReachabilityMap::BuildWithRestrictions(computation, select));
}

std::unique_ptr<ReachabilityQueries> XlaGraph::BuildSearch(ComputationId id) {
  using xla::HloDfsReachability;
  return std::make_unique<XlaQueries<ReachabilityQueries, HloDfsReachability>>(
      xla_, HloDfsReachability::Build(xla_.computation(id)));
}

}  // namespace hlofuzz
