#include "properties/evaluator/values.h"

#include "generators/programs/steps.h"
#include "hlo/graph.h"
#include "properties/programs/trials.h"
#include "properties/session.h"
#include "reduce/slices.h"
#include "subject/evaluator.h"

namespace hlofuzz {

namespace {

constexpr Rule kWrongResult = {
    "wrong-value",
    "an evaluator gives the values that HLO's semantics require"};
constexpr Rule kEvaluatorFails = {
    "evaluator-fails",
    "an evaluator runs a valid program, or says that it lacks an operation"};

// A program of this instruction alone, with a parameter for each operand.
Case Alone(Module module, InstructionId id, absl::Span<const Array> operands) {
  Instruction instruction = module[id];
  instruction.control_predecessors.clear();
  module.entry = module.AddComputation(module.computations[module.entry].name);
  for (size_t i = 0; i < instruction.operands.size(); ++i) {
    InstructionId& operand = instruction.operands[i];
    operand = module.Add(module.entry, {.opcode = "parameter",
                                        .name = "p",
                                        .shape = module[operand].shape,
                                        .literal = absl::StrCat(i)});
  }
  const InstructionId root = module.Add(module.entry, std::move(instruction));
  module.computations[module.entry].root = root;
  module.is_scheduled = false;
  module.attributes.clear();
  DropUnreached(module, {module.entry});
  Compact(module);
  MakeNamesUnique(module);
  Case alone = {std::move(module)};
  SetArguments(alone, operands);
  return alone;
}

// The first instruction that is wrong on the subject's own operands. Nothing if
// the subject doesn't show them.
std::optional<Case> FirstWrongInstruction(const Module& module,
                                          const Executable& executable,
                                          absl::Span<const Array> arguments) {
  std::map<absl::string_view, InstructionId> ids;
  for (InstructionId id = 0; id < std::ssize(module.instructions); ++id)
    ids[module[id].name] = id;
  std::optional<Case> wrong;
  values::Budget left = kBudgetOfRun;
  const auto watch = [&](const Operation& operation) {
    const auto found = ids.find(operation.name);
    if (wrong || found == ids.end()) return false;
    const auto expected = values::InterpretInstruction(
        module, found->second, operation.operands, left);
    if (!expected.ok()) return false;
    left.steps -= expected->steps;
    if (CompareResults(*expected, operation.results, kWrongResult).failure() !=
        nullptr)
      wrong = Alone(module, found->second, operation.operands);
    return false;
  };
  executable.Run(arguments, watch).IgnoreError();
  return wrong;
}

Outcome CompareOn(const Module& module, const Executable& executable,
                  absl::Span<const Array> arguments, double& steps) {
  const auto expected = InterpretCounting(module, arguments, steps);
  if (!expected.ok()) return Skip(expected.status().message());
  // It may not end.
  if (!expected->has_known_course)
    return Skip("the choice of a loop or branch is unspecified");
  // A subject's step may take longer than ours.
  steps += 4 * expected->steps;
  const auto actual = executable.Run(arguments, nullptr);
  if (IsSkip(actual.status())) return actual.status();
  if (!actual.ok())
    return Failure(kEvaluatorFails, "a result", actual.status());
  return CompareResults(*expected, *actual, kWrongResult);
}

bool FailsAlone(const Evaluator& evaluator, const Case& alone) {
  const auto executable = evaluator.Load(alone.module);
  double steps = 0;
  return executable.ok() && CompareOn(alone.module, **executable,
                                      (*ArgumentSets::Of(alone))[0], steps)
                                    .failure() != nullptr;
}

}  // namespace

Outcome CheckEvaluatorValues(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(
      AllowOnly(test_case, {verb::kDrawArguments, verb::kMildArguments}));
  const Module& module = test_case.module;
  HLOFUZZ_ASSIGN_OR_RETURN(const ArgumentSets sets,
                           ArgumentSets::Of(test_case));
  const Evaluator& evaluator = subject.Need<Evaluator>();
  HLOFUZZ_ASSIGN_OR_RETURN(const auto executable, evaluator.Load(module));
  double steps = 0;
  Trials trials(
      module, sets,
      std::bind_front(CompareOn, std::cref(module), std::cref(*executable)),
      steps);
  if (trials.verdict) {
    Failure& failure = *trials.verdict;
    Case narrowed = {module};
    SetArguments(narrowed, trials.arguments);
    if (std::optional<Case> wrong =
            failure.rule == kWrongResult.id
                ? FirstWrongInstruction(module, *executable, trials.arguments)
                : std::nullopt) {
      const Module& alone = wrong->module;
      failure.site = failure.rewritten =
          alone[alone.computations[alone.entry].root].opcode;
      if (FailsAlone(evaluator, *wrong)) narrowed = *std::move(wrong);
    }
    failure.narrowed = std::make_shared<const Case>(std::move(narrowed));
  }
  Outcome outcome = trials.has_compared ? Outcome(std::move(trials.verdict))
                                        : Outcome(Skip(trials.reason));
  outcome.counters = std::move(trials.counters);
  return outcome;
}

}  // namespace hlofuzz
