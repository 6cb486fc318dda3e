// A subject of your own: a search for paths. It forgets control edges, which
// `own_checks run --subject mine` finds.

#include <set>

#include "subject/own_subjects.h"

namespace {

using namespace hlofuzz;

class MySearch : public ReachabilityQueries {
 public:
  MySearch(const PartialModule& owner, ComputationId computation)
      : owner_(owner), computation_(computation) {}

  bool IsReachable(InstructionId from, InstructionId to) override {
    std::set<InstructionId> seen = {to};
    for (std::vector<InstructionId> open = {to}; !open.empty();) {
      const Instruction& next = owner_.module()[open.back()];
      open.pop_back();
      for (InstructionId operand : next.operands) {
        if (seen.insert(operand).second) open.push_back(operand);
      }
    }
    return seen.contains(from);
  }
  bool IsConnected(InstructionId a, InstructionId b) override {
    return IsReachable(a, b) || IsReachable(b, a);
  }
  bool IsPresent(const LoadedModule& owner, InstructionId id) override {
    return &owner == &owner_ && owner_.module()[id].parent == computation_;
  }

 private:
  const PartialModule& owner_;
  ComputationId computation_;
};

class MyModule : public PartialModule {
 public:
  using PartialModule::PartialModule;

  std::unique_ptr<ReachabilityQueries> BuildSearch(
      ComputationId computation) override {
    return std::make_unique<MySearch>(*this, computation);
  }
};

const bool kRegistered =
    RegisterSubjectOf<MyModule>("mine", "reachability-dfs");

}  // namespace
