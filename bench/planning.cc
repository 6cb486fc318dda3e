#include "bench/planning.h"

#include "absl/strings/substitute.h"
#include "base/status.h"
#include "hlo/text/format.h"
#include "properties/memory/plan.h"
#include "subject/memory.h"

namespace hlofuzz::bench {

namespace {

using Timed = absl::StatusOr<std::function<void()>>;

// Each has 20 instructions: a loop that swaps two arrays, an update in place
// and a value that an earlier layer made.
constexpr char kCalleesOfLayer[] = R"(
test.$0 {
  t.$0 = (pred[], f32[64], f32[64]) parameter(0)
  ROOT go.$0 = pred[] get-tuple-element(t.$0), index=0
}
body.$0 {
  s.$0 = (pred[], f32[64], f32[64]) parameter(0)
  u.$0 = f32[64] get-tuple-element(s.$0), index=1
  v.$0 = f32[64] get-tuple-element(s.$0), index=2
  w.$0 = f32[64] add(u.$0, v.$0)
  stop.$0 = pred[] constant(false)
  ROOT next.$0 = (pred[], f32[64], f32[64]) tuple(stop.$0, w.$0, u.$0)
})";
constexpr char kLayer[] = R"(
  a.$0 = f32[64] tanh(x.$1)
  b.$0 = f32[64] multiply(a.$0, x.$2)
  c.$0 = f32[8] slice(b.$0), slice={[0:8]}
  d.$0 = f32[64] dynamic-update-slice(a.$0, c.$0, i)
  e.$0 = (pred[], f32[64], f32[64]) tuple(go, d.$0, b.$0)
  f.$0 = (pred[], f32[64], f32[64]) while(e.$0), condition=test.$0, body=body.$0
  g.$0 = f32[64] get-tuple-element(f.$0), index=1
  h.$0 = f32[64] get-tuple-element(f.$0), index=2
  j.$0 = f32[64] reverse(g.$0), dimensions={0}
  k.$0 = f32[64] subtract(j.$0, h.$0)
  m.$0 = f32[64] maximum(k.$0, b.$0)
  x.$0 = f32[64] add(m.$0, x.$1))";

Module LayeredProgram(int instructions) {
  std::string callees, entry =
                           "ENTRY e {\n x.0 = f32[64] parameter(0)\n i = s32[] "
                           "parameter(1)\n go = pred[] parameter(2)";
  for (int layer = 1; layer <= instructions / 20; ++layer) {
    absl::SubstituteAndAppend(&callees, kCalleesOfLayer, layer);
    absl::SubstituteAndAppend(&entry, kLayer, layer, layer - 1,
                              std::max(layer - 9, 0));
  }
  return ReadText(absl::StrCat(callees, "\n", entry, "\n}")).value();
}

absl::StatusOr<PlannedModule> CheckedPlan(const Subject& subject,
                                          const Module& module) {
  HLOFUZZ_ASSIGN_OR_RETURN(
      PlannedModule planned,
      subject.Need<Planner>().Plan(module, {.scheduler = "post-order"}));
  if (JudgePlan(planned).kind() != Outcome::Kind::kPassed)
    return Invalid(subject.name(), " gave a wrong answer");
  return planned;
}

// XLA would take minutes to plan so much at once. Copies of a plan stay right
// if each has allocations of its own.
PlannedModule Repeated(const PlannedModule& part, int times) {
  PlannedModule whole = {part.module};
  Module& module = whole.module;
  const auto instructions = static_cast<int32_t>(module.instructions.size()),
             computations = static_cast<int32_t>(module.computations.size());
  whole.plan = part.plan;
  for (int copy = 1; copy < times; ++copy) {
    const std::string suffix = absl::StrCat("_", copy);
    const int64_t allocations =
        copy * (part.plan.allocations.rbegin()->first + 1);
    for (const Computation& computation : part.module.computations)
      module.AddComputation(computation.name + suffix);
    for (Instruction instruction : part.module.instructions) {
      instruction.name += suffix;
      for (IdList* ids :
           {&instruction.operands, &instruction.control_predecessors}) {
        for (InstructionId& id : *ids) id += copy * instructions;
      }
      for (Callee& callee : instruction.callees)
        callee.id += copy * computations;
      const bool is_in_entry = instruction.parent == module.entry;
      if (is_in_entry && instruction.opcode == "parameter")
        instruction.opcode = "custom-call";
      const ComputationId parent =
          is_in_entry ? module.entry : instruction.parent + copy * computations;
      module.Add(parent, std::move(instruction));
    }
    for (ComputationId id = 0; id < computations; ++id)
      module.computations[id + copy * computations].root =
          part.module.computations[id].root + copy * instructions;
    for (const auto& [number, allocation] : part.plan.allocations)
      whole.plan.allocations[number + allocations] = allocation;
    for (ValuePlacement placement : part.plan.placements) {
      placement.instruction += suffix;
      placement.slice.allocation += allocations;
      whole.plan.placements.push_back(std::move(placement));
    }
  }
  return whole;
}

Timed PreparePlanning(const Subject& subject, int size) {
  const Module module = LayeredProgram(size);
  HLOFUZZ_RETURN_IF_ERROR(CheckedPlan(subject, module).status());
  return [&subject, module] {
    subject.Need<Planner>().Plan(module, {}).IgnoreError();
  };
}

Timed PrepareCheck(const Subject& subject, int size, int part_size) {
  HLOFUZZ_ASSIGN_OR_RETURN(const PlannedModule part,
                           CheckedPlan(subject, LayeredProgram(part_size)));
  const PlannedModule whole = Repeated(part, size / part_size);
  if (JudgePlan(whole).kind() != Outcome::Kind::kPassed)
    return Invalid("the reference gave a wrong answer");
  return [whole] { JudgePlan(whole).IgnoreError(); };
}

}  // namespace

std::vector<EvaluationWorkload> PlanningWorkloads(
    const std::vector<const Subject*>& subjects) {
  constexpr int kPlanned = 1000, kChecked = 30'000;
  std::vector<EvaluationWorkload> workloads;
  for (const Subject* subject : subjects) {
    if (!Offers<Planner>(*subject)) continue;
    workloads.push_back({absl::StrCat("plan/", subject->name(), "/layers"),
                         kPlanned,
                         [=] { return PreparePlanning(*subject, kPlanned); }});
    for (const int size : {kPlanned, kChecked})
      workloads.push_back({"check-plan/reference/layers", size, [=] {
                             return PrepareCheck(*subject, size, kPlanned);
                           }});
  }
  return workloads;
}

}  // namespace hlofuzz::bench
