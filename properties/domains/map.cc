// A domain map has the regions that a flood fill finds, and its queries agree.

#include <map>
#include <set>

#include "generators/domains/small_cases.h"
#include "generators/domains/steps.h"
#include "generators/graphs/long_lists.h"
#include "generators/graphs/modules.h"
#include "hlo/graph.h"
#include "properties/domains/export.h"
#include "properties/domains/regions.h"
#include "properties/session.h"
#include "reference/reachability.h"

namespace hlofuzz {
namespace {

constexpr Rule kMapFails = {"map-fails",
                            "a domain map can be made of any module"};
constexpr Rule kWrongQuery = {"wrong-region-query",
                              "a domain map's queries agree with its regions"};
constexpr Rule kOutOfOrder = {
    "region-out-of-order",
    "a region lists its instructions with predecessors first"};
constexpr Rule kWrongMetadataId = {
    "wrong-metadata-id",
    "regions have one metadata id exactly if their metadata match"};

// XLA's map of a whole module takes time for each computation times each
// region.
constexpr size_t kMostForWholeModule = 2000;

// Chaining each list must leave the graph acyclic. If it doesn't, looks for the
// pair to blame.
Verdict CheckOrder(const Module& module, ComputationId id,
                   const std::vector<Region>& regions) {
  const reference::Graph graph(module, id);
  reference::Graph chained = graph;
  for (const Region& region : regions) {
    for (size_t i = 1; i < region.instructions.size(); ++i) {
      chained.AddEdge(region.instructions[i - 1], region.instructions[i]);
    }
  }
  if (!chained.HasCycle()) return kPassed;
  for (const Region& region : regions) {
    reference::IdSet later(region.instructions.begin(),
                           region.instructions.end());
    for (InstructionId next : region.instructions) {
      later.erase(next);
      for (InstructionId ancestor : graph.Ancestors(next)) {
        if (!later.contains(ancestor)) continue;
        return Failure(
            kOutOfOrder,
            module[ancestor].name + " comes before " + module[next].name,
            DescribeList(module, region.instructions));
      }
    }
  }
  return kPassed;
}

Verdict CheckQueries(const Module& module, IdSpan ids,
                     const reference::IdSet& cuts,
                     const std::vector<Region>& regions,
                     DomainMapUnderTest& map) {
  std::map<InstructionId, int64_t> region_of;
  for (InstructionId id : ids) region_of[id] = -1;
  for (size_t i = 0; i < regions.size(); ++i) {
    for (InstructionId id : regions[i].members) region_of[id] = i;
  }
  for (size_t i = 0; i < ids.size(); ++i) {
    const InstructionId id = ids[i];
    const std::string& name = module[id].name;
    if (map.IsBoundary(id) != cuts.contains(id)) {
      return Failure(
          kWrongQuery,
          name + (cuts.contains(id) ? " is a" : " is no") + " boundary",
          "the opposite");
    }
    if (map.RegionOf(id) != region_of[id]) {
      return Failure(kWrongQuery,
                     absl::StrCat(name, " is in region ", region_of[id]),
                     absl::StrCat("region ", map.RegionOf(id)));
    }
    for (InstructionId other : ids.subspan(i, 6)) {
      const bool same = region_of[id] >= 0 && region_of[id] == region_of[other];
      if (map.InSameRegion(id, other) == same) continue;
      return Failure(
          kWrongQuery,
          absl::StrCat(name, " and ", module[other].name,
                       same ? " share a region" : " share no region"),
          "the opposite");
    }
  }
  return kPassed;
}

// XLA takes a region's id from whichever boundary a set of addresses gives
// first, so with several spellings a failure would come and go.
bool HasSeveralSpellings(const Module& module, const Region& region) {
  std::set<absl::string_view> spellings;
  for (InstructionId id : region.entering) {
    spellings.insert(SidesOf(module[id]).user_side);
  }
  for (InstructionId id : region.leaving) {
    spellings.insert(SidesOf(module[id]).operand_side);
  }
  return spellings.size() > 1;
}

Verdict CheckMetadataIds(const Module& module,
                         const std::vector<Region>& regions,
                         DomainMapUnderTest& map) {
  std::map<std::set<std::string>, InstructionId> first_shown;
  std::map<int64_t, InstructionId> first_with_id;
  for (const Region& region : regions) {
    const std::set<std::string> shown =
        reference::MetadataShown(module, region);
    if (shown.size() > 1 || HasSeveralSpellings(module, region)) continue;
    for (InstructionId id : region.instructions) {
      const InstructionId alike =
          first_shown.try_emplace(shown, id).first->second;
      const InstructionId equal =
          first_with_id.try_emplace(map.MetadataId(id), id).first->second;
      if (alike == equal) continue;
      const bool split =
          alike != id && map.MetadataId(alike) != map.MetadataId(id);
      return Failure(
          kWrongMetadataId,
          absl::StrCat(module[split ? alike : equal].name, " and ",
                       module[id].name,
                       split ? " have the same id" : " have different ids"),
          split ? "different ids" : "the same id");
    }
  }
  return kPassed;
}

Verdict CheckMap(const Case& test_case, LoadedModule& loaded,
                 const reference::IdSet& cuts,
                 std::optional<ComputationId> scope) {
  const Module& module = test_case.module;
  const auto map = loaded.BuildDomainMap(scope, KindOf(test_case));
  if (!map.ok()) return Failure(kMapFails, "a map", map.status());
  const std::vector<Region> regions = (*map)->Regions();
  HLOFUZZ_RETURN_IF_FAILED(
      CompareRegions(module,
                     scope ? reference::Regions(module, *scope, cuts)
                           : AllRegions(module, cuts),
                     regions));
  std::vector<InstructionId> ids;
  for (ComputationId id :
       scope ? std::vector{*scope} : module.ComputationIds()) {
    std::ranges::copy(module.computations[id].instructions,
                      std::back_inserter(ids));
  }
  HLOFUZZ_RETURN_IF_FAILED(CheckQueries(module, ids, cuts, regions, **map));
  if (scope) HLOFUZZ_RETURN_IF_FAILED(CheckOrder(module, *scope, regions));
  return CheckMetadataIds(module, regions, **map);
}

// Domains cut a computation up, so a region seldom has a size that matters to
// a word of bits by chance.
void FillSomeRegion(Case& test_case, Sampler& sampler) {
  Module& module = test_case.module;
  const std::vector<Region> regions =
      reference::Regions(module, module.entry,
                         reference::DomainsOfKind(module, KindOf(test_case)));
  if (regions.empty()) return;
  const Region region = sampler.Pick(regions);
  if (region.instructions.empty()) return;
  const InstructionId used = sampler.Pick(region.instructions);
  if (!CanHaveMoreUsers(module, used)) return;
  const size_t wanted = sampler.Between(63, 65);
  for (size_t size = region.instructions.size(); size < wanted; ++size)
    AddBeside(module, used, {used});
  MakeNamesUnique(module);
  Compact(module);
}

Case GenerateDomainMap(Sampler& sampler) {
  Case test_case = {GenerateModule(sampler)};
  Decorate(test_case.module, sampler, /*always_add_domains=*/true);
  AddKindStep(test_case, sampler);
  if (sampler.Chance(4)) FillSomeRegion(test_case, sampler);
  return test_case;
}

Outcome CheckMap(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(test_case, {verb::kDomainKind}));
  const Module& module = test_case.module;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded,
                           subject.Need<Graphs>().Load(module));
  const reference::IdSet cuts =
      reference::DomainsOfKind(module, KindOf(test_case));
  for (ComputationId id : module.ComputationIds()) {
    HLOFUZZ_RETURN_IF_FAILED(CheckMap(test_case, *loaded, cuts, id));
  }
  if (module.instructions.size() > kMostForWholeModule) return kPassed;
  return CheckMap(test_case, *loaded, cuts, std::nullopt);
}

}  // namespace

extern const Property kDomainMap = {
    .name = "domain-map",
    .summary = "a domain map has the right regions, boundaries and metadata",
    .add_steps = AddKindStep,
    .check = CheckMap,
    .needs_domains = true,
    .generate = GenerateDomainMap,
    .enumerate = EveryPlacementOfDomains,
    .write_test = WriteDomainMapTest};

}  // namespace hlofuzz
