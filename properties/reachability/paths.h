// The rule: IsReachable(a, b) exactly when a path leads from a to b, or a is b.

#ifndef HLOFUZZ_PROPERTIES_REACHABILITY_PATHS_H_
#define HLOFUZZ_PROPERTIES_REACHABILITY_PATHS_H_

#include <vector>

#include "base/text.h"
#include "properties/property.h"
#include "reference/reachability.h"

namespace hlofuzz {

// The pairs that a check asks about: each source with each target.
struct Pairs {
  std::vector<InstructionId> sources;
  std::vector<InstructionId> targets;
};

// How many pairs a subject can afford. Up to `all_up_to` instructions, all.
struct PairBudget {
  size_t all_up_to;
  size_t sources;
  size_t targets;
};
inline constexpr PairBudget kMatrixBudget = {72, SIZE_MAX, 16};
inline constexpr PairBudget kSearchBudget = {40, 40, 8};

// Chooses by a hash of the names, so that a failing pair stays chosen while a
// reducer removes other instructions.
Pairs ChoosePairs(const Case& test_case, const Module& module,
                  ComputationId computation, PairBudget budget);

// Varies that hash, if the module is large enough to be sampled.
void AddSampleStep(Case& test_case, Sampler& sampler);

enum class Channels { kMayAddPairs, kAddNothing };

Verdict CheckPaths(const Module& module, ComputationId computation,
                   const Pairs& pairs, reference::Follow follow,
                   Channels channels, ReachabilityQueries& queries);

// IsPresent holds for the computation's instructions and for no others. `twin`
// is another load of the module, or null.
Verdict CheckPresence(const Module& module, ComputationId computation,
                      const LoadedModule& loaded, const LoadedModule* twin,
                      ReachabilityQueries& queries);
inline constexpr Rule kPresence = {"wrong-presence",
                                   "IsPresent is membership of the map"};

// Another module with the same ids.
class Twin {
 public:
  absl::Status Load(const Subject& subject, const Module& module);
  // Null for a module that is too large to load twice for so little.
  const LoadedModule* get() const { return loaded_.get(); }

 private:
  Module copy_;
  std::unique_ptr<LoadedModule> loaded_;
};

inline bool FitsInMap(const Subject& subject, const Computation& computation) {
  return computation.instructions.size() <=
         subject.Need<Graphs>().max_map_size();
}

inline std::string TooLargeForMap(const Subject& subject) {
  return absl::StrCat(
      "no map is built of over ",
      Counted(subject.Need<Graphs>().max_map_size(), "instruction"));
}

// "IsReachable(a, b) is true".
std::string DescribeQuery(const Module& module, InstructionId from,
                          InstructionId to, bool answer,
                          absl::string_view query = "IsReachable");

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_REACHABILITY_PATHS_H_
