// jaxlib's compiler, which takes StableHLO.

#include "subject/jaxlib/compile_request.h"

namespace hlofuzz::jaxlib {

namespace {

class Translated : public Compilation {
 public:
  explicit Translated(CompileRequest request) : request_(std::move(request)) {}

  absl::StatusOr<std::vector<Call>> Run(
      absl::Span<const std::vector<Array>> sets) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(const Message reply, request_.Run("run", sets));
    HLOFUZZ_ASSIGN_OR_RETURN(auto results, request_.ResultsIn(reply));
    std::vector<Call> calls;
    for (const Json& made : reply.fields["calls"])
      calls.push_back({std::move(results[calls.size()]), made["changed"]});
    return calls;
  }

  absl::StatusOr<std::string> Optimize() const override {
    HLOFUZZ_ASSIGN_OR_RETURN(Message reply, request_.Optimize());
    return std::move(reply.blobs[0]);
  }

  absl::StatusOr<std::vector<Snapshot>> Trace(bool every_pass) const override {
    return request_.Trace(every_pass);
  }

 private:
  CompileRequest request_;
};

class StableHloCompiler : public Compiler {
 public:
  explicit StableHloCompiler(Connection& connection)
      : connection_(connection) {}

  absl::StatusOr<std::unique_ptr<Compilation>> Take(
      const Module& module, const CompileOptions& options) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(
        CompileRequest request,
        CompileRequest::OnOneDevice(connection_, module, options));
    return std::make_unique<Translated>(std::move(request));
  }

 private:
  Connection& connection_;
};

class Compiled : public Executable {
 public:
  explicit Compiled(std::unique_ptr<Compilation> compilation)
      : compilation_(std::move(compilation)) {}

  absl::StatusOr<std::vector<Array>> Run(absl::Span<const Array> arguments,
                                         const Watcher&) const override {
    const std::vector<Array> set(arguments.begin(), arguments.end());
    HLOFUZZ_ASSIGN_OR_RETURN(auto calls, compilation_->Run({&set, 1}));
    return std::move(calls[0].results);
  }

 private:
  std::unique_ptr<Compilation> compilation_;
};

class CompilingEvaluator : public Evaluator {
 public:
  explicit CompilingEvaluator(const Compiler& compiler) : compiler_(compiler) {}

  absl::StatusOr<std::unique_ptr<Executable>> Load(
      const Module& module) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(auto compilation, compiler_.Take(module, {}));
    return std::make_unique<Compiled>(std::move(compilation));
  }

 private:
  const Compiler& compiler_;
};

}  // namespace

std::unique_ptr<Compiler> NewCompiler(Connection& connection) {
  return std::make_unique<StableHloCompiler>(connection);
}

std::unique_ptr<Evaluator> NewEvaluator(const Compiler& compiler) {
  return std::make_unique<CompilingEvaluator>(compiler);
}

}  // namespace hlofuzz::jaxlib
