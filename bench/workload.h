#ifndef HLOFUZZ_BENCH_WORKLOAD_H_
#define HLOFUZZ_BENCH_WORKLOAD_H_

#include <memory>
#include <optional>
#include <string>

#include "base/status.h"
#include "bench/input.h"
#include "subject/subject.h"

namespace hlofuzz::bench {

// One operation of one subject on one input. Only Run is timed.
class Workload {
 public:
  // What is wrong with an answer, or nothing.
  using Mistake = std::optional<std::string>;

  virtual ~Workload() = default;

  virtual absl::Status SetUp(const Subject& subject, Input& input) = 0;
  // Comes before each Run, and frees what the last one made.
  virtual absl::Status Reset() { return absl::OkStatus(); }
  virtual bool needs_reset() const { return true; }
  virtual void Run() = 0;
  // Judges the last Run by a reference.
  virtual Mistake Check() = 0;
};

struct Operation {
  const char* name;
  std::unique_ptr<Workload> (*make)();
  bool (*applies)(const Subject&, Input&);
};

absl::Span<const Operation> AllOperations();

std::unique_ptr<Workload> NewReachabilityBuild();
std::unique_ptr<Workload> NewReachabilityQuery();
std::unique_ptr<Workload> NewReachabilityUpdate();
std::unique_ptr<Workload> NewScheduleVerify();
std::unique_ptr<Workload> NewScheduleUpdate();
std::unique_ptr<Workload> NewDomainRemove();
std::unique_ptr<Workload> NewProtoLoad();
std::unique_ptr<Workload> NewTextParse();
std::unique_ptr<Workload> NewTrackerRoundTrip();

}  // namespace hlofuzz::bench

#endif  // HLOFUZZ_BENCH_WORKLOAD_H_
