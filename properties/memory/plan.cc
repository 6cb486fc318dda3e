// Run in a simulated memory with the planned offsets, every read finds the
// value that the program means.

#include "properties/memory/plan.h"

#include <array>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "generators/compile/programs.h"
#include "generators/compile/steps.h"
#include "generators/memory/programs.h"
#include "generators/memory/steps.h"
#include "hlo/mesh/devices.h"
#include "hlo/shape.h"
#include "hlo/text/format.h"
#include "properties/compile/options.h"
#include "properties/deaths.h"
#include "properties/memory/accounts.h"
#include "properties/memory/analysis.h"
#include "properties/memory/plan_steps.h"
#include "properties/session.h"
#include "reference/memory/in_place.h"
#include "reference/memory/plan_checker.h"
#include "reference/schedule.h"

namespace hlofuzz {

namespace {

// In the order of PlanFault::Kind.
constexpr Rule kPlanRules[] = {
    {"overwrites-value", "a value stays in its memory until its last read"},
    {"reads-elsewhere",
     "a value that control flow passes on is read where it lies"},
    {"overwrites-input",
     "constants, and arguments that aren't donated, are never written"},
    {"bad-slice",
     "each value has an aligned slice that holds it, within an allocation"},
    {"bad-result", "each result is in memory that the caller can take"}};
constexpr Rule kBadPlannedOrder = {
    "invalid-schedule",
    "a planned module runs each instruction after its predecessors"};
constexpr std::array kSchedulers = {"default", "list",       "dfs",
                                    "bfs",     "post-order", "best-of-each"};

// In a reduced case, these tell causes apart.
std::string OpcodesThatShare(const Module& module) {
  std::set<absl::string_view> opcodes;
  for (const Instruction& instruction : module.instructions) {
    if (instruction.opcode.ends_with("-start") ||
        IsOneOf(instruction.opcode,
                {"bitcast", "call", "conditional", "custom-call",
                 "dynamic-update-slice", "fusion", "opt-barrier", "scatter",
                 "sort", "while"}))
      opcodes.insert(instruction.opcode);
  }
  return absl::StrJoin(opcodes, " ");
}

// A failure names instructions that the planner has added, so its log shows
// them.
Outcome JudgePlanOf(const Case& test_case, const PlannedModule& planned,
                    int orders) {
  Outcome outcome = JudgePlan(planned, orders);
  if (outcome.failure() == nullptr) {
    HLOFUZZ_RETURN_IF_FAILED(CompareAccounts(planned));
    return outcome;
  }
  (*outcome)->rewritten = OpcodesThatShare(test_case.module);
  (*outcome)->log = WriteText(planned.module);
  return outcome;
}

// No plan could give both results the operand's memory, so no back end forms
// one.
bool HasFusionThatUpdatesTwice(const Module& module) {
  const Positions positions(module);
  for (InstructionId id = 0; id < module.instructions.size(); ++id) {
    if (module[id].opcode != "fusion") continue;
    const ComputationId fused = module[id].callees[0].id;
    std::set<InstructionId> updated;
    for (InstructionId member : module.computations[fused].instructions) {
      for (const auto& [operand, result] :
           reference::UpdatesOf(module, positions, member)) {
        if (positions.node(positions.Of(id)).is_table &&
            !updated.insert(positions.owner(operand)).second)
          return true;
      }
    }
  }
  return false;
}

absl::StatusOr<PlanOptions> PlanOptionsOf(const Case& test_case) {
  using namespace verb;
  constexpr int64_t kMostOption = 1 << 30;
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(
      test_case, {kDonate, kScheduler, kRegionAnalysis, kLateCopyRemoval,
                  kUnordered, kAlignment, kHeapLimit, kIsolate}));
  PlanOptions options = {
      .scheduler = std::string(test_case.Setting(kScheduler, "default")),
      .analyzes_regions = test_case.Has(kRegionAnalysis),
      .removes_copies_late = test_case.Has(kLateCopyRemoval),
      // Late removal counts on the schedule.
      .is_unordered =
          test_case.Has(kUnordered) && !test_case.Has(kLateCopyRemoval)};
  if (std::ranges::count(kSchedulers, options.scheduler) == 0)
    return Invalid("the schedulers are ", absl::StrJoin(kSchedulers, ", "));
  for (const Step& step : test_case.steps) {
    if (step.verb == kIsolate) {
      HLOFUZZ_ASSIGN_OR_RETURN(options.isolated_values, BytesInStep(step, 0));
    }
    if (step.verb != kAlignment && step.verb != kHeapLimit) continue;
    HLOFUZZ_ASSIGN_OR_RETURN(const int64_t bytes, BytesInStep(step, 0));
    if (bytes == 0 || bytes > kMostOption)
      return InStep(step, Invalid("it takes from 1 to 2^30 bytes"));
    (step.verb == kAlignment ? options.alignment : options.heap_limit) = bytes;
  }
  return options;
}

Verdict CompareResultShapes(const Module& given, const Module& planned) {
  const auto result_of = [](const Module& module) -> const std::string& {
    return module[module.computations[module.entry].root].shape;
  };
  const std::string &expected = result_of(given), &actual = result_of(planned);
  if (SameShape(expected, actual)) return kPassed;
  Failure failure(kAnalysisFails, "a result of " + expected, actual);
  failure.site = "result-shape";
  return failure;
}

template <bool assigns>
Outcome CheckPlanner(const Subject& subject, const Case& test_case) {
  HLOFUZZ_ASSIGN_OR_RETURN(PlanOptions options, PlanOptionsOf(test_case));
  options.skips_assignment = !assigns;
  if (HasFusionThatUpdatesTwice(test_case.module))
    return Skip("a fusion updates one array twice");
  HLOFUZZ_ASSIGN_OR_FAIL(
      const PlannedModule planned,
      subject.Need<Planner>().Plan(WithDonations(test_case), options));
  HLOFUZZ_RETURN_IF_FAILED(
      CompareResultShapes(test_case.module, planned.module));
  const bool holds_in_any_order =
      assigns ? options.is_unordered : !options.removes_copies_late;
  return JudgePlanOf(test_case, planned, holds_in_any_order ? kOrdersTried : 1);
}

template <bool assigns>
Case DrawPlannerCase(const Property& property, const Module* given,
                     bool is_first, Sampler& sampler) {
  Case test_case = DrawMemoryCase(property, given, is_first, sampler);
  const auto add = [&](int percent, Step step) {
    if (!is_first && sampler.Chance(percent))
      test_case.steps.push_back(std::move(step));
  };
  add(40, {verb::kRegionAnalysis});
  add(25, {verb::kLateCopyRemoval});
  add(70, {verb::kScheduler, {sampler.Pick(kSchedulers)}});
  if (!assigns) return test_case;
  add(20, {verb::kUnordered});
  add(60, {verb::kAlignment, {sampler.Pick(std::array{"16", "64", "4"})}});
  add(15, {verb::kHeapLimit, {absl::StrCat(sampler.Between(8, 200))}});
  add(8, {verb::kIsolate, {absl::StrCat(sampler.Between(1, 12))}});
  return test_case;
}

Outcome CheckCompiledPlan(const Subject& subject, const Case& test_case) {
  HLOFUZZ_ASSIGN_OR_RETURN(const CompileOptions options, OptionsOf(test_case));
  HLOFUZZ_RETURN_IF_ERROR(
      CheckIsFrontEndProgram(test_case.module, /*is_sharded=*/false));
  absl::StatusOr<PlannedModule> planned;
  Outcome compiled = CatchDriverDeath([&] {
    planned = subject.Need<CompiledPlans>().Plan(test_case.module, options);
    return kPassed;
  });
  if (compiled.failure() != nullptr)
    return Skip("the compiler dies, which is for compile-values to judge");
  HLOFUZZ_RETURN_IF_ERROR(compiled.status());
  HLOFUZZ_RETURN_IF_ERROR(planned.status());
  return JudgePlanOf(test_case, *planned, /*orders=*/1);
}

Case DrawCompiledCase(const Property&, const Module* given, bool is_first,
                      Sampler& sampler) {
  Case test_case = {
      given != nullptr ? *given
      : sampler.Chance(25)
          ? GenerateCompilerInput(sampler).module
          : GenerateMemoryProgram(sampler, /*is_from_front_end=*/true)};
  if (is_first) return test_case;
  AddDonations(test_case, sampler);
  if (sampler.Chance(40))
    test_case.steps.push_back(
        {verb::kFlag, {"xla_cpu_copy_insertion_use_region_analysis", "true"}});
  if (sampler.Chance(40))
    test_case.steps.push_back(
        {verb::kFlag,
         {"xla_cpu_scheduler_type", "CPU_SCHEDULER_TYPE_MEMORY_OPTIMIZED"}});
  return test_case;
}

Outcome CheckHeldPlan(const Subject&, const Case& test_case) {
  HLOFUZZ_ASSIGN_OR_RETURN(MemoryPlan plan, PlanOfCase(test_case));
  return JudgePlan({test_case.module, std::move(plan)});
}

}  // namespace

Outcome JudgePlan(const PlannedModule& planned, int orders, bool narrows) {
  const Module& module = planned.module;
  if (!module.is_scheduled) return Skip("the module has no schedule");
  if (const auto fault =
          reference::FindScheduleFault(module, ListedSequences(module)))
    return Failure(kBadPlannedOrder, "a valid schedule", *fault);
  reference::PlanReport report;
  for (int seed = 0; seed < orders && !report.fault; ++seed) {
    HLOFUZZ_ASSIGN_OR_RETURN(
        const reference::Trace trace,
        reference::TraceOf(module, reference::OrderOf(module, seed)));
    report = reference::CheckPlan(module, trace, planned.plan);
    if (report.fault && seed > 0)
      report.fault->expected +=
          ", in the order " + DescribeList(module, trace.order);
  }
  Outcome outcome = kPassed;
  if (const auto& fault = report.fault) {
    outcome = Failure(kPlanRules[static_cast<int>(fault->kind)],
                      fault->expected, fault->actual);
    (*outcome)->site = fault->opcode_of_writer;
    (*outcome)->timeline = WriteTimeline(fault->timeline);
    if (narrows)
      (*outcome)->narrowed =
          std::make_shared<const Case>(CaseOfPlan(planned, fault->allocations));
  } else if (report.unchecked_reads > 0) {
    if (report.checked_reads == 0)
      return Skip("the plan places none of the module's values");
    outcome.unjudged.push_back(
        {"", "the plan leaves out some of the module's values"});
  }
  outcome.counters = {{{kPlanTable, "checked", "plans"}, 1},
                      {{kPlanTable, "checked", "reads"}, report.checked_reads}};
  return outcome;
}

const Subject& DumpSubject() {
  static const DumpedPlans kPlans;
  static const Subject& subject = *[] {
    auto* dump = new Subject(
        {.name = "dump", .description = "the compiler that wrote a dump"});
    dump->Offer<DumpedPlans>(kPlans);
    return dump;
  }();
  return subject;
}

std::vector<Property> PlanProperties() {
  return {
      {.name = "memory-copies",
       .summary = "after copy insertion, the values of a buffer never "
                  "overwrite each other",
       .check = CheckPlanner<false>,
       .applies_to = Offers<Planner>,
       .draw = DrawPlannerCase<false>,
       .weight = 4},
      {.name = "memory-plan",
       .summary = "with the assigned offsets, every read finds its value",
       .check = CheckPlanner<true>,
       .applies_to = Offers<Planner>,
       .draw = DrawPlannerCase<true>,
       .weight = 4},
      {.name = kCompiledPlanProperty,
       .summary = "so it does in the plan that the whole compiler ends with",
       .check = CheckCompiledPlan,
       .applies_to = Offers<CompiledPlans>,
       .draw = DrawCompiledCase,
       .suits =
           [](const Module& module) {
             return DevicesOf(module).partitions == 1;
           }},
      {.name = kDumpProperty,
       .summary = "so it does in the plan of a dump",
       .check = CheckHeldPlan,
       .applies_to = Offers<DumpedPlans>,
       .draw = DrawMemoryCase}};
}

}  // namespace hlofuzz
