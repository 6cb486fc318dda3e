#include "tests/faulty/memory.h"

#include <algorithm>

#include "base/status.h"
#include "hlo/memory/donation.h"
#include "subject/graph_utils.h"
#include "subject/heaps.h"
#include "subject/memory.h"

namespace hlofuzz {

namespace {

struct WrongOrdering : Ordering {
  bool ExecutesBefore(InstructionId a, InstructionId b) const override {
    return fault == "all-before" ||
           (fault != "none-before" && sound->ExecutesBefore(a, b));
  }
  bool MayInterfere(size_t a, size_t b) const override {
    return fault != "never-interferes" && sound->MayInterfere(a, b);
  }

  std::unique_ptr<Ordering> sound;
  std::string fault;
};

struct WrongAnalyses : AnalyzedModule {
  absl::StatusOr<ScheduleWithPeak> Schedule(
      const std::string& scheduler) override {
    if (fault == "gives-up") return absl::InternalError("planted");
    const char* instead = fault == "bfs-is-dfs" ? "dfs"
                          : fault == "default-is-bfs" && scheduler == "default"
                              ? "bfs"
                              : scheduler.c_str();
    HLOFUZZ_ASSIGN_OR_RETURN(
        ScheduleWithPeak schedule,
        sound->Schedule(fault == "no-postprocessor"
                            ? scheduler.substr(0, scheduler.find('+'))
                            : instead));
    if (fault == "schedules-backwards")
      std::ranges::reverse(schedule.sequences.begin()->second);
    if (fault == "halves-peak") schedule.peak_bytes /= 2;
    if (fault == "doubles-peak") schedule.peak_bytes *= 2;
    return schedule;
  }
  absl::StatusOr<std::vector<AnalyzedValue>> Dataflow(bool is_ssa) override {
    HLOFUZZ_ASSIGN_OR_RETURN(auto values, sound->Dataflow(is_ssa));
    for (AnalyzedValue& value : values) {
      if (fault == "drops-positions") value.positions = {value.home};
      if (fault == "forgets-users") value.users.clear();
      value.lives_out &= fault != "nothing-lives-out";
    }
    return values;
  }
  absl::StatusOr<std::vector<AnalyzedValue>> Aliases() override {
    HLOFUZZ_ASSIGN_OR_RETURN(auto values, sound->Aliases());
    for (AnalyzedValue& value : values) {
      if (fault == "shares-nothing") value.buffer = &value - values.data();
      if (fault == "shares-all-results" && value.buffer_lives_out)
        value.buffer = -2;
    }
    return values;
  }
  absl::StatusOr<LiveRanges> LiveRangesOf(const Sequences& sequences) override {
    HLOFUZZ_ASSIGN_OR_RETURN(LiveRanges ranges, sound->LiveRangesOf(sequences));
    if (fault == "counts-backwards") std::ranges::reverse(ranges.order);
    for (AnalyzedValue& value : ranges.values)
      value.end -= fault == "ends-early";
    return ranges;
  }
  absl::StatusOr<std::unique_ptr<Ordering>> NewOrdering(
      const Sequences* sequences) override {
    auto ordering = std::make_unique<WrongOrdering>();
    ordering->fault = fault;
    HLOFUZZ_ASSIGN_OR_RETURN(ordering->sound, sound->NewOrdering(sequences));
    return ordering;
  }

  std::unique_ptr<AnalyzedModule> sound;
  std::string fault;
};

struct WrongFinder : ChunkFinder {
  std::vector<Chunk> Find(const std::vector<int64_t>& sizes,
                          const std::vector<int64_t>& starts, int64_t end,
                          int64_t preferred) override {
    return sound->Find(
        sizes,
        fault == "looks-too-late" ? std::vector(starts.size(), end) : starts,
        end, fault == "has-no-preference" ? -1 : preferred);
  }
  void Add(const Booking& booking) override { sound->Add(booking); }
  bool Remove(const Booking& booking) override {
    return fault == "frees-nothing" || sound->Remove(booking);
  }
  Usage UsageBetween(int64_t start, int64_t end) override {
    return sound->UsageBetween(start, end);
  }

  std::unique_ptr<ChunkFinder> sound;
  std::string fault;
};

struct WrongDetector : CycleDetector {
  Node NewNode() override { return sound->NewNode(); }
  void RemoveNode(Node node) override { sound->RemoveNode(node); }
  bool InsertEdge(Node from, Node to) override {
    return sound->InsertEdge(from, to) || fault == "accepts-cycles";
  }
  void RemoveEdge(Node from, Node to) override {
    if (fault != "keeps-edges") sound->RemoveEdge(from, to);
  }
  bool CanContractEdge(Node from, Node to) override {
    return sound->CanContractEdge(from, to);
  }
  std::optional<Node> ContractEdge(Node from, Node to) override {
    return sound->ContractEdge(from, to);
  }
  bool HasEdge(Node from, Node to) override { return sound->HasEdge(from, to); }
  bool IsReachable(Node from, Node to, bool is_quick) override {
    return fault == "sees-one-step" ? from == to || HasEdge(from, to)
                                    : sound->IsReachable(from, to, is_quick);
  }
  std::vector<Node> FindPath(Node from, Node to) override {
    return sound->FindPath(from, to);
  }
  std::vector<Node> Successors(Node node) override {
    return sound->Successors(node);
  }
  std::vector<Node> Predecessors(Node node) override {
    return sound->Predecessors(node);
  }
  std::vector<Node> PostOrder() override { return sound->PostOrder(); }
  intptr_t ExchangeTag(Node node, intptr_t tag) override {
    return sound->ExchangeTag(node, tag);
  }

  std::unique_ptr<CycleDetector> sound;
  std::string fault;
};

class FaultyMemory : public Subject,
                     MemoryAnalyses,
                     Planner,
                     CompiledPlans,
                     Heaps,
                     GraphUtilities {
 public:
  FaultyMemory(const Subject& sound, std::string fault)
      : Subject({.name = "faulty"}), sound_(sound), fault_(std::move(fault)) {
    Offer<MemoryAnalyses>(*this);
    Offer<Planner>(*this);
    Offer<CompiledPlans>(*this);
    Offer<Heaps>(*this);
    Offer<GraphUtilities>(*this);
  }

 private:
  template <typename Wrong, typename Sound>
  std::unique_ptr<Wrong> Wrap(Sound sound) const {
    auto wrong = std::make_unique<Wrong>();
    wrong->sound = std::move(sound);
    wrong->fault = fault_;
    return wrong;
  }

  absl::StatusOr<std::unique_ptr<AnalyzedModule>> Analyze(
      const Module& module) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(auto loaded,
                             sound_.Need<MemoryAnalyses>().Analyze(module));
    return Wrap<WrongAnalyses>(std::move(loaded));
  }

  absl::StatusOr<PlannedModule> Plan(
      const Module& module, const PlanOptions& options) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(PlannedModule planned,
                             sound_.Need<Planner>().Plan(module, options));
    if (fault_ == "dumps-too-little" || fault_ == "counts-too-little") {
      if (fault_ == "dumps-too-little") planned.accounts["its text"] = {};
      if (fault_ == "counts-too-little") planned.reported_bytes = {0, 0};
      return planned;
    }
    planned.accounts.clear();
    planned.reported_bytes.reset();
    if (fault_ == "takes-any-argument")
      EraseAttribute(planned.module.attributes, kAliasAttribute);
    if (fault_ == "runs-backwards")
      std::ranges::reverse(
          planned.module.computations[planned.module.entry].instructions);
    for (auto& [number, allocation] : planned.plan.allocations) {
      allocation.is_live_out &= fault_ != "returns-temporaries";
      allocation.size += 1000;
    }
    for (auto& [name, index, slice] : planned.plan.placements) {
      if (fault_ == "one-place") slice = {0, 0, slice.size};
      if (fault_ == "moves-copies" && name.starts_with("copy"))
        slice.offset += 512;
      slice.offset += fault_ == "misaligns";
    }
    return planned;
  }

  absl::StatusOr<PlannedModule> Plan(const Module& module,
                                     const CompileOptions&) const override {
    return Plan(module, PlanOptions());
  }

  absl::StatusOr<HeapLayout> LayOut(const HeapRequest& request) const override {
    if (fault_ == "gives-up") return absl::InternalError("planted");
    HLOFUZZ_ASSIGN_OR_RETURN(HeapLayout layout,
                             sound_.Need<Heaps>().LayOut(request));
    layout.size -= fault_ == "ends-early";
    for (HeapLayout::Heap& heap : layout.heaps) {
      for (auto& [buffer, chunk] : heap.chunks)
        chunk.offset =
            fault_ == "one-place" ? 0 : chunk.offset + (fault_ == "misaligns");
    }
    return layout;
  }

  std::unique_ptr<ChunkFinder> NewFinder(int64_t alignment,
                                         bool tries_few_orders) const override {
    return Wrap<WrongFinder>(
        sound_.Need<Heaps>().NewFinder(alignment, tries_few_orders));
  }

  std::unique_ptr<CycleDetector> NewCycleDetector() const override {
    return Wrap<WrongDetector>(
        sound_.Need<GraphUtilities>().NewCycleDetector());
  }

  absl::StatusOr<CallGraphFacts> BuildCallGraph(
      const Module& module, const Threads& threads,
      const std::vector<ComputationId>& chosen) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(
        CallGraphFacts facts,
        sound_.Need<GraphUtilities>().BuildCallGraph(module, threads, chosen));
    if (fault_ == "counts-backwards") std::ranges::reverse(facts.visits);
    for (auto& [id, node] : facts.nodes)
      node.depth =
          fault_ == "is-shallow" ? std::min(node.depth, 1) : node.depth;
    for (auto& [ids, pair] : facts.pairs)
      pair.dominates |= fault_ == "reaching-dominates" && pair.reaches;
    return facts;
  }

  const Subject& sound_;
  const std::string fault_;
};

}  // namespace

std::unique_ptr<Subject> WithFaultyMemory(const Subject& sound,
                                          const std::string& fault) {
  return std::make_unique<FaultyMemory>(sound, fault);
}

}  // namespace hlofuzz
