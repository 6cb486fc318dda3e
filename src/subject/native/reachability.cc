#include "native/reachability_map.h"
#include "native/reachability_search.h"
#include "subject/native/graphs.h"

namespace hlofuzz {

namespace {

const Module& ModuleOf(const LoadedModule& loaded) {
  return static_cast<const NativeGraph&>(loaded).module();
}

class NativeSearch : public ReachabilityQueries {
 public:
  NativeSearch(const Module& module, ComputationId computation)
      : native_(module, computation) {}

  bool IsReachable(InstructionId from, InstructionId to) override {
    return native_.IsReachable(from, to);
  }
  bool IsConnected(InstructionId a, InstructionId b) override {
    return native_.IsConnected(a, b);
  }
  bool IsPresent(const LoadedModule& owner, InstructionId id) override {
    return native_.IsPresent(ModuleOf(owner), id);
  }
  std::function<int64_t()> PrepareQueries(const IdPairs& reachable,
                                          const IdPairs& connected) override {
    return Asking(native_, reachable, connected);
  }

 private:
  native::ReachabilitySearch native_;
};

// A fuzzer's modules are small, so the map under stress is several: between
// them they have every height of tree, every kind of vector instructions, and
// updates that reorder. All take each edit, and they take turns at answering.
std::vector<native::RowOptions> StressedRows(size_t size) {
  constexpr int32_t kMostStressedRows = 2000;
  if (size > kMostStressedRows) return {{}};
  const int32_t widest =
      native::SharedBitRows::kMaxColumns / (size + 1) >> size % 2 * 4;
  return {{}, {0, 613}, {256, 37, size % 3}, {512, (widest - 1) | 1}};
}

class NativeMap : public ReachabilityUnderTest {
 public:
  NativeMap(std::vector<native::ReachabilityMap> maps, bool is_stressed)
      : maps_(std::move(maps)), is_stressed_(is_stressed) {}

  bool IsReachable(InstructionId from, InstructionId to) override {
    return InTurn(from + to).IsReachable(from, to);
  }
  bool IsConnected(InstructionId a, InstructionId b) override {
    return InTurn(a + b + 1).IsConnected(a, b);
  }
  bool IsPresent(const LoadedModule& owner, InstructionId id) override {
    return InTurn(id).IsPresent(ModuleOf(owner), id);
  }
  std::function<int64_t()> PrepareQueries(const IdPairs& reachable,
                                          const IdPairs& connected) override {
    return Asking(maps_.front(), reachable, connected);
  }

  void SetReachable(InstructionId from, InstructionId to) override {
    for (auto& map : maps_) map.SetReachable(from, to);
    SometimesShrink(to);
  }
  bool SetToUnion(IdSpan inputs, InstructionId id) override {
    bool changed = false;
    for (auto& map : maps_) {
      const bool answer = map.SetReachabilityToUnion(inputs, id);
      if (&map == &InTurn(id)) changed = answer;
    }
    return changed;
  }
  void FastSetToUnion(IdSpan inputs, InstructionId id, bool) override {
    for (auto& map : maps_) map.FastSetReachabilityToUnion(inputs, id);
    SometimesShrink(id);
  }
  void Replace(InstructionId original, InstructionId replacement) override {
    for (auto& map : maps_) map.Replace(original, replacement);
  }
  void UpdateThrough(InstructionId id) override {
    for (auto& map : maps_) map.UpdateReachabilityThroughInstruction(id);
    SometimesShrink(id);
  }
  void UpdateThroughAll(IdSpan ids) override {
    for (auto& map : maps_) map.UpdateReachabilityThroughInstructions(ids);
  }

 private:
  native::ReachabilityMap& InTurn(size_t turn) {
    return maps_[turn % maps_.size()];
  }
  // By itself, a large map collects only after thousands of changes.
  void SometimesShrink(InstructionId changed) {
    if (is_stressed_ && changed % 3 != 0) InTurn(changed).ShrinkToFit();
  }

  std::vector<native::ReachabilityMap> maps_;
  bool is_stressed_;
};

native::ReachabilityMap NewMap(const Module& module, ComputationId computation,
                               MapEdges edges, native::RowOptions options) {
  using native::ReachabilityMap;
  if (edges == MapEdges::kAll)
    return ReachabilityMap::Build(module, computation, options);
  if (edges == MapEdges::kNone) {
    return ReachabilityMap(
        module, module.computations[computation].instructions, options);
  }
  return ReachabilityMap::BuildWithRestrictions(
      module, computation,
      [&](const Instruction& user, IdList& inputs) {
        inputs = edges == MapEdges::kOperands ? user.operands
                                              : user.control_predecessors;
      },
      options);
}

}  // namespace

std::unique_ptr<ReachabilityUnderTest> NativeGraph::BuildMap(
    ComputationId computation, MapEdges edges) {
  const size_t size = module().computations[computation].instructions.size();
  std::vector<native::ReachabilityMap> maps;
  for (native::RowOptions options :
       is_stressed_ ? StressedRows(size) : std::vector<native::RowOptions>(1)) {
    maps.push_back(NewMap(module(), computation, edges, options));
  }
  return std::make_unique<NativeMap>(std::move(maps), is_stressed_);
}

std::unique_ptr<ReachabilityQueries> NativeGraph::BuildSearch(
    ComputationId computation) {
  return std::make_unique<NativeSearch>(module(), computation);
}

}  // namespace hlofuzz
