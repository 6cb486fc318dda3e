// jaxlib shows its memory plans only in a dump.

#include "base/files.h"
#include "base/folders.h"
#include "base/status.h"
#include "hlo/memory/plan_reader.h"
#include "hlo/text/format.h"
#include "subject/jaxlib/compile_request.h"

namespace hlofuzz::jaxlib {

namespace {

class PlansInDumps : public CompiledPlans {
 public:
  explicit PlansInDumps(Connection& connection) : connection_(connection) {}

  absl::StatusOr<PlannedModule> Plan(
      const Module& module, const CompileOptions& options) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(
        const CompileRequest request,
        CompileRequest::OnOneDevice(connection_, module, options));
    HLOFUZZ_ASSIGN_OR_RETURN(const auto folder, ScratchFolder::Create());
    if (const absl::Status dumped = request.Dump(folder.path()); !dumped.ok())
      return IsSkip(dumped) ? dumped : Skip("the program doesn't compile");
    HLOFUZZ_ASSIGN_OR_RETURN(const auto paths, ListFiles(folder.path()));
    for (const std::string& path : paths) {
      const std::string optimized = ModuleOfPlanFile(path);
      if (optimized.empty()) continue;
      HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(optimized));
      absl::StatusOr<Module> read = ReadText(text);
      absl::StatusOr<MemoryPlan> plan = ReadPlanOfDump(optimized, text);
      if (!read.ok() || !plan.ok()) return Skip("hlofuzz cannot read the dump");
      return PlannedModule{*std::move(read), *std::move(plan)};
    }
    return Skip("the compiler dumps no buffer assignment");
  }

 private:
  Connection& connection_;
};

}  // namespace

std::unique_ptr<CompiledPlans> NewCompiledPlans(Connection& connection) {
  return std::make_unique<PlansInDumps>(connection);
}

}  // namespace hlofuzz::jaxlib
