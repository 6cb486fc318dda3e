#include "subject/builtin.h"
#include "subject/origin.h"
#include "subject/parts.h"
#include "subject/xla/graphs.h"
#include "subject/xla/verifier.h"
#include "tensorflow/core/public/version.h"

namespace hlofuzz {

namespace {

class XlaGraphs : public Graphs {
  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override {
    auto loaded = std::make_unique<XlaGraph>(module);
    HLOFUZZ_RETURN_IF_ERROR(loaded->Build());
    return loaded;
  }
  // A dense matrix of 512 MB; a property holds two.
  int64_t max_map_size() const override { return 1 << 16; }
};

class XlaVerifier : public Verifier {
  absl::Status Validate(const Module& module) const override {
    return VerifyWithXla(module, /*unique_channels=*/false);
  }
  absl::StatusOr<std::vector<std::string>> Adapt(
      Module& module, absl::string_view source) const override {
    return AdaptToXla(module, source);
  }
};

absl::StatusOr<std::vector<std::string>> ScoredXlaFiles() {
  return std::vector<std::string>{
      "xla/hlo/analysis/hlo_reachability.cc",
      "xla/hlo/ir/hlo_schedule.cc",
      "xla/service/hlo_domain_map.cc",
      "xla/service/hlo_domain_remover.cc",
      "xla/service/hlo_domain_verifier.cc",
      "xla/service/call_graph.cc",
      "xla/service/graphcycles/graphcycles.cc",
      "xla/hlo/analysis/hlo_alias_analysis.cc",
      "xla/hlo/analysis/hlo_dataflow_analysis.cc",
      "xla/hlo/analysis/hlo_ordering.cc",
      "xla/hlo/transforms/simplifiers/hlo_memory_scheduler.cc",
      "xla/hlo/utils/hlo_live_range.cc",
      "xla/service/buffer_assignment.cc",
      "xla/service/copy_insertion.cc",
      "xla/service/heap_simulator/heap_simulator.cc"};
}

class Xla : public Subject {
 public:
  Xla()
      : Subject({.name = "xla",
                 .version = TF_VERSION_STRING,
                 .description = absl::StrCat("the XLA of TensorFlow ",
                                             TF_VERSION_STRING)}) {
    Offer<Graphs>(graphs_);
    Offer<Verifier>(verifier_);
    Offer<Loader>(XlaLoader());
    Offer<Builder>(XlaBuilder());
    Offer<Tokens>(TensorFlowTokens());
    Offer<Passes>(XlaPasses());
    Offer<Evaluator>(XlaEvaluator());
    Offer<Partitioner>(XlaPartitioner());
    Offer<MemoryAnalyses>(XlaMemoryAnalyses());
    Offer<Planner>(XlaPlanner());
    Offer<Heaps>(XlaHeaps());
    Offer<GraphUtilities>(XlaGraphUtilities());
    Offer<XlaLibrary>(library_);
    Offer<SourceCode>(source_);
  }

 private:
  XlaGraphs graphs_;
  XlaVerifier verifier_;
  XlaLibrary library_;
  SourceCode source_ = {ScoredXlaFiles};
};

}  // namespace

const Subject& XlaSubject() {
  static const Subject& subject = *new Xla;
  return subject;
}

}  // namespace hlofuzz
