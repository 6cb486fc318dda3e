// jaxlib's compiler, on several devices.

#include "subject/jaxlib/compile_request.h"

namespace hlofuzz::jaxlib {

namespace {

absl::StatusOr<Placement> PlacementIn(const Json& fields) {
  Placement placement;
  for (const auto& [key, list] :
       {std::pair{"argument_shardings", &placement.arguments},
        {"result_shardings", &placement.results}}) {
    for (const std::string text : fields[key]) {
      const auto read = ReadShardings(text);
      if (!read) return absl::InternalError(kOddPlacement);
      list->insert(list->end(), read->begin(), read->end());
    }
  }
  return placement;
}

class ShardedProgram : public Partitioning {
 public:
  explicit ShardedProgram(CompileRequest request)
      : request_(std::move(request)) {}

  absl::StatusOr<Partitioned> Partition() const override {
    HLOFUZZ_ASSIGN_OR_RETURN(Message reply, request_.Optimize());
    HLOFUZZ_ASSIGN_OR_RETURN(Placement placement, PlacementIn(reply.fields));
    return Partitioned{std::move(placement), std::move(reply.blobs[0])};
  }

  absl::StatusOr<ShardedRuns> Run(
      absl::Span<const std::vector<Array>> sets) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(const Message reply,
                             request_.Run("run-sharded", sets));
    ShardedRuns runs;
    HLOFUZZ_ASSIGN_OR_RETURN(runs.placement, PlacementIn(reply.fields));
    HLOFUZZ_ASSIGN_OR_RETURN(auto calls, request_.ResultsIn(reply));
    runs.results.resize(sets.size());
    for (size_t i = 0; i < calls.size(); ++i)
      std::ranges::move(
          calls[i],
          std::back_inserter(runs.results[i * sets.size() / calls.size()]));
    return runs;
  }

  absl::StatusOr<std::vector<Snapshot>> Trace(bool every_pass) const override {
    return request_.Trace(every_pass);
  }

  std::string Source() const override { return request_.program(); }

 private:
  CompileRequest request_;
};

class StableHloPartitioner : public Partitioner {
 public:
  explicit StableHloPartitioner(Connection& connection)
      : connection_(connection) {}

  absl::StatusOr<std::unique_ptr<Partitioning>> Take(
      const Module& module, const PartitionOptions& options) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(
        CompileRequest request,
        CompileRequest::OnMesh(connection_, module, options));
    return std::make_unique<ShardedProgram>(std::move(request));
  }

 private:
  Connection& connection_;
};

}  // namespace

std::unique_ptr<Partitioner> NewPartitioner(Connection& connection) {
  return std::make_unique<StableHloPartitioner>(connection);
}

}  // namespace hlofuzz::jaxlib
