// The passes that XLA's CPU compiler runs to partition a module.

#include "subject/partitioner.h"

#include "base/fatal_message.h"
#include "hlo/text/format.h"
#include "subject/parts.h"
#include "subject/xla/xla_module.h"
#include "xla/hlo/transforms/simplifiers/conditional_canonicalizer.h"
#include "xla/hlo/transforms/simplifiers/flatten_call_graph.h"
#include "xla/hlo/transforms/simplifiers/zero_sized_hlo_elimination.h"
#include "xla/service/call_inliner.h"
#include "xla/service/hlo_verifier.h"
#include "xla/service/sharding_propagation.h"
#include "xla/service/spmd/stateful_rng_spmd_partitioner.h"

namespace hlofuzz {

namespace {

absl::StatusOr<std::vector<Sharding>> Converted(
    absl::Span<const xla::HloSharding> shardings) {
  std::vector<Sharding> all;
  for (const xla::HloSharding& sharding : shardings) {
    const auto read = ReadShardings(sharding.ToString());
    if (!read) return absl::InternalError(kOddPlacement);
    all.insert(all.end(), read->begin(), read->end());
  }
  return all;
}

class XlaPartitioning : public Partitioning {
 public:
  explicit XlaPartitioning(const Module& module)
      : text_(WriteText(module)),
        partitions_(DevicesOf(module).partitions),
        has_open_result_(HasOpenResult(module)) {
    std::ranges::copy(OpenParameters(module),
                      std::back_inserter(open_parameters_));
  }

  absl::StatusOr<Partitioned> Partition() const override {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto module, RunPasses(nullptr));
    Partitioned partitioned = {.text = PrintWithXla(*module)};
    Placement& placement = partitioned.placement;
    HLOFUZZ_ASSIGN_OR_RETURN(placement.arguments,
                             Converted(module->spmd_parameters_shardings()));
    HLOFUZZ_ASSIGN_OR_RETURN(placement.results,
                             Converted({module->spmd_output_sharding()}));
    return partitioned;
  }

  absl::StatusOr<std::vector<Snapshot>> Trace(bool) const override {
    std::vector<Snapshot> snapshots;
    RunPasses(&snapshots).IgnoreError();
    return snapshots;
  }

 private:
  absl::StatusOr<std::unique_ptr<xla::HloModule>> RunPasses(
      std::vector<Snapshot>* snapshots) const {
    auto module = ParseWithXla(text_);
    xla::HloVerifierOpts options;
    options.verify_unique_channel_ids = false;
    xla::HloVerifier verifier(std::move(options));
    if (const absl::Status valid = module.ok()
                                       ? verifier.Run(module->get()).status()
                                       : module.status();
        !valid.ok())
      return Skip("XLA's verifier refuses the module: ",
                  GistOfError(valid.message()));
    (*module)->mutable_config().set_use_spmd_partitioning(true);

    xla::FlattenCallGraph flatten;
    xla::CallInliner inliner;
    xla::ZeroSizedHloElimination eliminate;
    xla::ConditionalCanonicalizer canonicalize;
    xla::ShardingPropagation propagate(
        /*is_spmd=*/true, /*propagate_metadata=*/false, {has_open_result_},
        open_parameters_);
    xla::spmd::StatefulRngSpmdPartitioner partition(partitions_,
                                                    /*num_replicas=*/1);
    std::string done = kImportStage;
    const auto record = [&](absl::string_view next) {
      if (snapshots != nullptr)
        snapshots->push_back({done, std::string(next), PrintWithXla(**module)});
      done = next;
    };
    for (xla::HloPassInterface* pass :
         std::initializer_list<xla::HloPassInterface*>{
             &flatten, &inliner, &eliminate, &canonicalize, &propagate,
             &partition}) {
      record(pass->name());
      HLOFUZZ_ASSIGN_OR_RETURN(const bool changed, pass->Run(module->get()));
      (*module)->Cleanup();
      if (changed)
        HLOFUZZ_RETURN_IF_ERROR(verifier.Run(module->get()).status());
    }
    record(kCodegenStage);
    return module;
  }

  const std::string text_;
  const int64_t partitions_;
  const bool has_open_result_;
  absl::InlinedVector<bool, 8> open_parameters_;
};

class XlaSpmdPasses : public Partitioner {
  absl::StatusOr<std::unique_ptr<Partitioning>> Take(
      const Module& module, const PartitionOptions&) const override {
    return std::make_unique<XlaPartitioning>(module);
  }
};

}  // namespace

const Partitioner& XlaPartitioner() {
  static const XlaSpmdPasses kPartitioner;
  return kPartitioner;
}

}  // namespace hlofuzz
