#include <random>

#include "bench/workload.h"
#include "properties/reachability/paths.h"

namespace hlofuzz::bench {
namespace {

constexpr int kQueries = 100'000;
constexpr int kBypasses = 4;
constexpr int kControlEdges = 28;
constexpr int kControlEdgeLength = 3;
constexpr PairBudget kCheckedPairs = {0, 4000, 8};

class MapWorkload : public Workload {
 public:
  absl::Status SetUp(const Subject& subject, Input& input) override {
    computation_ = input.largest();
    return Load(subject, input.module());
  }

  Mistake Check() override {
    const Verdict verdict =
        CheckPaths(*module_, computation_,
                   ChoosePairs({}, *module_, computation_, kCheckedPairs),
                   reference::Follow::kAllEdges, Channels::kMayAddPairs, *map_);
    return verdict ? Mistake(verdict->actual) : std::nullopt;
  }

 protected:
  absl::Status Load(const Subject& subject, const Module& module) {
    module_ = &module;
    HLOFUZZ_ASSIGN_OR_RETURN(loaded_, subject.Need<Graphs>().Load(module));
    return absl::OkStatus();
  }
  void Build() { map_ = loaded_->BuildMap(computation_, MapEdges::kAll); }
  IdSpan members() const {
    return module_->computations[computation_].instructions;
  }

  const Module* module_ = nullptr;
  ComputationId computation_ = kNoId;
  std::unique_ptr<LoadedModule> loaded_;
  std::unique_ptr<ReachabilityUnderTest> map_;
};

class ReachabilityBuild : public MapWorkload {
  absl::Status Reset() override {
    map_ = nullptr;
    return absl::OkStatus();
  }
  void Run() override { Build(); }
};

// So many random pairs that their rows don't stay in the nearest caches.
class ReachabilityQuery : public MapWorkload {
  absl::Status SetUp(const Subject& subject, Input& input) override {
    HLOFUZZ_RETURN_IF_ERROR(MapWorkload::SetUp(subject, input));
    Build();
    std::mt19937 random(input.size());
    const auto any = [&] { return members()[random() % members().size()]; };
    for (int i = 0; i < kQueries; ++i) pairs_.push_back({any(), any()});
    ask_ = map_->PrepareQueries(pairs_, {});
    return absl::OkStatus();
  }
  bool needs_reset() const override { return false; }
  void Run() override { reachable_ = ask_(); }
  Mistake Check() override {
    const int64_t one_by_one = std::ranges::count_if(pairs_, [&](auto pair) {
      return map_->IsReachable(pair.first, pair.second);
    });
    if (reachable_ == one_by_one) return MapWorkload::Check();
    return absl::StrCat(reachable_, " pairs are reachable, but one by one ",
                        one_by_one);
  }

  IdPairs pairs_;
  std::function<int64_t()> ask_;
  int64_t reachable_ = 0;
};

// What passes do. A bypassed operand may change every later row, and a short
// control edge changes few. Each Reset makes the edits, or takes them back.
class ReachabilityUpdate : public MapWorkload {
  absl::Status SetUp(const Subject& subject, Input& input) override {
    edited_ = input.module();
    computation_ = input.largest();
    HLOFUZZ_RETURN_IF_ERROR(Load(subject, edited_));
    Build();
    Spread(kBypasses, &ReachabilityUpdate::PlanBypass);
    Spread(kControlEdges, &ReachabilityUpdate::PlanControlEdge);
    return absl::OkStatus();
  }

  absl::Status Reset() override {
    for (Edit& edit : edits_) {
      HLOFUZZ_RETURN_IF_ERROR(loaded_->Mirror(edit));
      Instruction& target = edited_[edit.target];
      if (edit.verb == Verb::kSetOperand) {
        std::swap(target.operands[0], edit.input);
      } else if (edit.verb == Verb::kAddControl) {
        target.control_predecessors = {edit.input};
        edit.verb = Verb::kRemoveControl;
      } else {
        target.control_predecessors.clear();
        edit.verb = Verb::kAddControl;
      }
    }
    return absl::OkStatus();
  }

  void Run() override {
    IdList changed;
    for (const Edit& edit : edits_) changed.push_back(edit.target);
    map_->UpdateThroughAll(changed);
  }

  // Makes one edit in each of `count` equal parts, where `plan` first can.
  void Spread(int count, bool (ReachabilityUpdate::*plan)(size_t)) {
    const size_t size = members().size();
    for (int part = 0; part < count; ++part) {
      size_t place = size * part / count;
      while (place < size * (part + 1) / count && !(this->*plan)(place))
        ++place;
    }
  }
  bool PlanBypass(size_t place) {
    const Instruction& user = edited_[members()[place]];
    if (user.operands.empty()) return false;
    const Instruction& skipped = edited_[user.operands[0]];
    if (skipped.operands.empty() ||
        skipped.shape != edited_[skipped.operands[0]].shape) {
      return false;
    }
    edits_.push_back({Verb::kSetOperand, computation_, members()[place],
                      skipped.operands[0]});
    return true;
  }
  bool PlanControlEdge(size_t place) {
    if (place < kControlEdgeLength ||
        !edited_[members()[place]].control_predecessors.empty()) {
      return false;
    }
    edits_.push_back({Verb::kAddControl, computation_, members()[place],
                      members()[place - kControlEdgeLength]});
    return true;
  }

  Module edited_;
  std::vector<Edit> edits_;
};

}  // namespace

std::unique_ptr<Workload> NewReachabilityBuild() {
  return std::make_unique<ReachabilityBuild>();
}
std::unique_ptr<Workload> NewReachabilityQuery() {
  return std::make_unique<ReachabilityQuery>();
}
std::unique_ptr<Workload> NewReachabilityUpdate() {
  return std::make_unique<ReachabilityUpdate>();
}

}  // namespace hlofuzz::bench
