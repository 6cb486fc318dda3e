#include "bench/workload.h"

namespace hlofuzz::bench {
namespace {

bool Always(const Subject&, Input&) { return true; }

// A property holds two maps and a benchmark one, so here a map may be larger.
bool MapFits(const Subject& subject, Input& input) {
  return input.size_of_largest() / 2 <= subject.Need<Graphs>().max_map_size();
}

bool Loads(const Subject& subject, Input&) {
  return subject.Get<Loader>() != nullptr;
}

// A user's module has operations that a log cannot express.
bool Tracks(const Subject& subject, Input& input) {
  return subject.Get<Trackers>() != nullptr && input.is_generated();
}

constexpr Operation kOperations[] = {
    {"reachability-build", NewReachabilityBuild, MapFits},
    {"reachability-query", NewReachabilityQuery, MapFits},
    {"reachability-update", NewReachabilityUpdate, MapFits},
    {"schedule-verify", NewScheduleVerify, Always},
    {"schedule-update", NewScheduleUpdate, Always},
    {"domain-remove", NewDomainRemove, Always},
    {"proto-load", NewProtoLoad, Loads},
    {"text-parse", NewTextParse, Loads},
    {"tracker", NewTrackerRoundTrip, Tracks}};

}  // namespace

absl::Span<const Operation> AllOperations() { return kOperations; }

}  // namespace hlofuzz::bench
