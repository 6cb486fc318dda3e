#ifndef HLOFUZZ_SUBJECT_REACHABILITY_H_
#define HLOFUZZ_SUBJECT_REACHABILITY_H_

#include <functional>
#include <utility>
#include <vector>

#include "hlo/module.h"

namespace hlofuzz {

class LoadedModule;

using IdPairs = std::vector<std::pair<InstructionId, InstructionId>>;

class ReachabilityQueries {
 public:
  virtual ~ReachabilityQueries() = default;
  virtual bool IsReachable(InstructionId from, InstructionId to) = 0;
  virtual bool IsConnected(InstructionId a, InstructionId b) = 0;
  // `owner` is any module that the same subject loaded.
  virtual bool IsPresent(const LoadedModule& owner, InstructionId id) = 0;

  // For benchmarks: an adapter translates now, so that the function runs only
  // the subject's code. It counts the pairs that are as their list is named.
  virtual std::function<int64_t()> PrepareQueries(const IdPairs& reachable,
                                                  const IdPairs& connected) {
    return Asking(*this, reachable, connected);
  }

 protected:
  template <typename Map, typename Pairs>
  static std::function<int64_t()> Asking(Map& map, Pairs reachable,
                                         Pairs connected) {
    return [&map, reachable = std::move(reachable),
            connected = std::move(connected)] {
      int64_t count = 0;
      for (const auto& [from, to] : reachable)
        count += map.IsReachable(from, to);
      for (const auto& [a, b] : connected) count += map.IsConnected(a, b);
      return count;
    };
  }
};

class ReachabilityUnderTest : public ReachabilityQueries {
 public:
  virtual void SetReachable(InstructionId from, InstructionId to) = 0;
  virtual bool SetToUnion(IdSpan inputs, InstructionId id) = 0;
  virtual void FastSetToUnion(IdSpan inputs, InstructionId id,
                              bool by_index) = 0;
  virtual void Replace(InstructionId original, InstructionId replacement) = 0;
  virtual void UpdateThrough(InstructionId id) = 0;
  // A subject may have a quicker way for several at once.
  virtual void UpdateThroughAll(IdSpan ids) {
    for (InstructionId id : ids) UpdateThrough(id);
  }
};

// Which edges a new reachability map follows.
enum class MapEdges { kAll, kOperands, kControl, kNone };

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_REACHABILITY_H_
