#include "models/faults.h"

#include "absl/strings/match.h"
#include "hlo/graph.h"
#include "hlo/mesh/collectives.h"
#include "models/cuts.h"
#include "models/tuples.h"
#include "properties/compile/check.h"

namespace hlofuzz::models {

namespace {

// The targets, and all else among `computed` that the rest of the module uses.
// A value with such a user is fused and simplified in other ways.
IdList WithValuesUsedElsewhere(const Module& module, IdSpan computed,
                               IdSpan targets) {
  const std::vector<bool> is_cuttable = FindCuttable(module);
  std::vector<int32_t> uses = UseCounts(module);
  for (InstructionId id : computed) {
    for (InstructionId operand : module[id].operands) --uses[operand];
  }
  IdList results(targets.begin(), targets.end());
  for (InstructionId id : computed) {
    const bool can_be_result =
        is_cuttable[id] ||
        (IsCustomCall(module[id], kConstraint) &&
         !absl::StrContains(FindAttribute(module[id].attributes, "sharding"),
                            "manual"));
    if (uses[id] > 0 && can_be_result && !module[id].operands.empty() &&
        std::ranges::count(targets, id) == 0)
      results.push_back(id);
  }
  return results;
}

// Within the whole program, their users may have decided their shardings.
Invocation WithResultsSharded(Invocation part, IdSpan results,
                              const Values& values) {
  Module& module = part.program.module;
  const IdList made = ResultsOf(module);
  for (size_t i = 0; i < results.size(); ++i) {
    const auto value = values.find(results[i]);
    if (value != values.end() && !value->second.sharding.empty() &&
        FindAttribute(module[made[i]].attributes, "sharding").empty())
      SetAttribute(module[made[i]].attributes, "sharding",
                   value->second.sharding);
  }
  return part;
}

// The instructions of the entry that the arguments flow through, and at which
// it can be cut. Constants stay where they are, since rewrites look for them.
std::vector<InstructionId> StepsOfData(const Module& module) {
  const std::vector<bool> is_cuttable = FindCuttable(module);
  std::vector<bool> varies(module.instructions.size());
  std::vector<InstructionId> steps;
  for (InstructionId id : module.computations[module.entry].instructions) {
    varies[id] = module[id].opcode == "parameter" ||
                 std::ranges::any_of(
                     module[id].operands,
                     [&](InstructionId operand) { return varies[operand]; });
    if (varies[id] && is_cuttable[id]) steps.push_back(id);
  }
  return steps;
}

class Narrower {
 public:
  Narrower(Runner& runner, Fault fault)
      : runner_(runner), best_(std::move(fault)) {}

  Fault Run() && {
    KeepWrongResult();
    Bisect(&Narrower::WithoutEnd);
    KeepWrongResult();
    Bisect(&Narrower::WithoutStart);
    return std::move(best_);
  }

 private:
  using Shortening = std::optional<Invocation> (Narrower::*)(const Invocation&,
                                                             IdSpan steps,
                                                             size_t dropped);

  bool Try(std::optional<Invocation> candidate) {
    runner_.Report("cutting out the part that fails");
    std::optional<Fault> fault =
        candidate ? FaultOf(runner_, *std::move(candidate)) : std::nullopt;
    if (!fault || fault->failure.rule != best_.failure.rule) return false;
    best_ = *std::move(fault);
    return true;
  }

  void KeepWrongResult() {
    const Invocation& whole = best_.invocation;
    const IdSpan results = ResultsOf(whole.program.module);
    if (results.size() > 1)
      Try(CutOut(whole, results.subspan(best_.failure.element[1], 1), {},
                 ValuesOf(whole)));
  }

  // Drops as many steps as it can.
  void Bisect(Shortening shorten) {
    const Invocation whole = best_.invocation;
    const std::vector<InstructionId> steps = StepsOfData(whole.program.module);
    for (size_t low = 0, high = steps.size();
         low + 1 < high && !runner_.MustStop();) {
      const size_t middle = (low + high) / 2;
      (Try((this->*shorten)(whole, steps, middle)) ? low : high) = middle;
    }
  }

  std::optional<Invocation> WithoutEnd(const Invocation& whole, IdSpan steps,
                                       size_t dropped) {
    const Module& module = whole.program.module;
    const InstructionId last = steps[steps.size() - dropped - 1];
    const IdSpan kept = steps.first(steps.size() - dropped);
    return CutOut(whole,
                  WithValuesUsedElsewhere(
                      module, Piece::Of(module, kept, {}).computed, {last}),
                  {}, ValuesOf(whole));
  }

  std::optional<Invocation> WithoutStart(const Invocation& whole, IdSpan steps,
                                         size_t dropped) {
    const Module& module = whole.program.module;
    const IdSet given(steps.begin(), steps.begin() + dropped);
    IdList results, needed;
    std::ranges::copy_if(ResultsOf(module), std::back_inserter(results),
                         [&](InstructionId id) { return !given.contains(id); });
    for (const Part& input : Piece::Of(module, results, given).inputs) {
      if (given.contains(input.id)) needed.push_back(input.id);
    }
    const absl::StatusOr<Values> values = runner_.Observe(whole, needed);
    if (results.empty() || !values.ok()) return std::nullopt;
    return CutOut(whole, results, given, *values);
  }

  Runner& runner_;
  Fault best_;
};

}  // namespace

std::optional<Fault> FaultOf(Runner& runner, Invocation invocation) {
  Verdict failure = Probe(runner, invocation);
  if (!failure) return std::nullopt;
  return Fault{std::move(invocation), *std::move(failure)};
}

std::optional<Fault> Confirm(Runner& runner, const Invocation& whole,
                             IdSpan targets, IdSet cuts, const Values& values) {
  constexpr int kMostGrowths = 3;
  const Module& module = whole.program.module;
  for (int growth = 0;; ++growth) {
    runner.Report("confirming a wrong value");
    if (growth > kMostGrowths) cuts.clear();
    const Piece piece = Piece::Of(module, targets, cuts);
    std::vector<IdList> choices = {
        {targets.begin(), targets.end()},
        WithValuesUsedElsewhere(module, piece.computed, targets)};
    if (choices[0] == choices[1]) choices.pop_back();
    for (const IdList& results : choices) {
      std::vector<Invocation> parts = {CutOut(whole, results, cuts, values)};
      if (DevicesOf(module).partitions > 1)
        parts.push_back(WithResultsSharded(parts[0], results, values));
      for (Invocation& part : parts) {
        // A piece that crashes the compiler says nothing about the program.
        auto fault = FaultOf(runner, std::move(part));
        if (fault && fault->failure.rule == kWrongCompiledValue.id)
          return fault;
      }
    }
    size_t grown = 0;
    for (const Part& input : piece.inputs) grown += cuts.erase(input.id);
    if (grown == 0) return std::nullopt;
  }
}

Fault Narrow(Runner& runner, Fault fault) {
  return Narrower(runner, std::move(fault)).Run();
}

}  // namespace hlofuzz::models
