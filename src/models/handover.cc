#include "models/handover.h"

#include "absl/strings/str_join.h"
#include "generators/compile/steps.h"
#include "generators/partition/steps.h"
#include "generators/programs/steps.h"
#include "hlo/graph.h"
#include "models/arguments.h"
#include "models/operations.h"
#include "properties/programs/comparison.h"
#include "properties/programs/resize.h"
#include "reduce/reducer.h"

namespace hlofuzz::models {

namespace {

// A case travels as text, and its property interprets it whole.
constexpr int64_t kMostHeldElements = 1'000'000;
constexpr int64_t kHandyElements = 100'000;
// More would make a reproducer hard to read.
constexpr int64_t kReadableElements = 64;

int64_t ElementsTakenBy(const Module& module) {
  int64_t count = 0;
  for (const ArrayShape& shape : ParameterShapesOf(module))
    count += shape.size();
  return count;
}

bool IsHandy(const Module& module) {
  return ElementsTakenBy(module) <= kHandyElements &&
         StepsOf(module) <= kBudgetOfRun.steps / 8;
}

// On drawn arguments, if those show it too.
Fault WithSmallerArrays(Runner& runner, Fault fault) {
  const auto still_fails = [&](const Case& candidate) {
    runner.Report("making the arrays smaller");
    Invocation smaller = {fault.invocation.program,
                          DrawArguments(candidate.module, Style::kUsual, 0)};
    smaller.program.module = candidate.module;
    smaller.program.stablehlo.clear();
    std::optional<Fault> again = FaultOf(runner, std::move(smaller));
    if (!again || again->failure.rule != fault.failure.rule) return false;
    fault = *std::move(again);
    return true;
  };
  const auto must_stop = [&] {
    return runner.MustStop() || IsHandy(fault.invocation.program.module);
  };
  if (const Case start = {fault.invocation.program.module};
      !must_stop() && still_fails(start))
    Reduce(start, absl::MakeConstSpan(ResizingShrinks()).first(1), still_fails,
           must_stop);
  return fault;
}

Case CaseOf(const Invocation& invocation, bool draws) {
  const Program& program = invocation.program;
  Case test_case = {program.module};
  if (!program.shardy_mesh.empty())
    test_case.steps.push_back(
        {verb::kUseShardy, {absl::StrJoin(program.shardy_mesh, ".")}});
  auto argument = invocation.arguments.begin();
  for (InstructionId id : ParametersOf(program.module, program.module.entry)) {
    const std::string& name = program.module[id].name;
    if (std::ranges::count(program.donated, name) > 0)
      test_case.steps.push_back({verb::kDonate, {name}});
    if (!draws || argument->shape().size() <= kReadableElements)
      test_case.arguments[name] = {argument->Unpacked()};
    ++argument;
  }
  // Only mild ones, since NaN and extremes bring out other defects. The
  // parameters that reduction makes get them too.
  test_case.steps.push_back({verb::kDrawArguments, {"4", "0"}});
  test_case.steps.push_back({verb::kMildArguments, {"4"}});
  return test_case;
}

}  // namespace

Target CompilerTargetOf(const Subject& subject, const Module& module) {
  const std::vector<const Property*>& all = AllProperties();
  return {&subject, *std::ranges::find_if(all, [&](const Property* property) {
            return property->owner().is_always_checked &&
                   property->suits != nullptr && property->suits(module);
          })};
}

std::optional<FailingCase> HandOver(Runner& runner, const Fault& found,
                                    const Subject& subject,
                                    const Settings& settings,
                                    Sandbox& sandbox) {
  const Fault fault = WithSmallerArrays(runner, found);
  const Module& module = fault.invocation.program.module;
  const Target target = CompilerTargetOf(subject, module);
  for (const bool draws : {true, false}) {
    if (!draws && ElementsTakenBy(module) > kMostHeldElements) break;
    Case test_case = CaseOf(fault.invocation, draws);
    for (bool has_shardy = true; has_shardy;) {
      runner.Report("finding the stage");
      std::optional<Diagnosis> diagnosis =
          sandbox.Examine(settings.known, target, test_case);
      if (diagnosis &&
          (diagnosis->failure.rule == fault.failure.rule || !draws))
        return FailingCase{target,
                           std::move(test_case),
                           *std::move(diagnosis),
                           {},
                           /*keeps_names=*/true};
      // Its mesh may not have a sharding that propagation chose.
      has_shardy = std::erase_if(test_case.steps, [](const Step& step) {
                     return step.verb == verb::kUseShardy;
                   }) > 0;
    }
  }
  return std::nullopt;
}

}  // namespace hlofuzz::models
