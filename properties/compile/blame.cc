#include "properties/compile/blame.h"

#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "base/limits.h"
#include "base/text.h"
#include "hlo/mesh/collectives.h"
#include "properties/compile/check.h"
#include "properties/deaths.h"
#include "properties/programs/comparison.h"
#include "properties/programs/stages.h"
#include "subject/partitioner.h"

namespace hlofuzz {

namespace {

bool Computes(const Instruction& instruction) {
  return !IsCustomCall(instruction, kConstraint) &&
         !IsOneOf(instruction.opcode, {"parameter", "constant", "tuple",
                                       "get-tuple-element", "bitcast"});
}

// Those of a reduced program tell apart failures that have no site.
std::string OpcodesOf(const Module& module) {
  std::set<absl::string_view> opcodes;
  for (const Instruction& instruction : module.instructions) {
    if (Computes(instruction)) opcodes.insert(instruction.opcode);
  }
  return opcodes.empty() ? "nothing" : absl::StrJoin(opcodes, " ");
}

// Whether a stage is to blame for an element that it leaves unspecified. A pass
// of the back end may count on the order in which that back end reduces.
bool IsFaultOf(const Snapshot& snapshot, values::Cause cause) {
  using enum values::Cause;
  return IsUndefined(cause) && (snapshot.after == kPartitioningStage ||
                                (cause != kOrder && cause != kInitialValue));
}

bool HasWrongElement(const values::Tensor& actual,
                     const values::Tensor& expected) {
  const int64_t count =
      std::min(actual.shape().count(), expected.shape().count());
  for (int64_t i = 0; i < count; ++i) {
    if (actual.at(i).is_specified() && expected.at(i).is_specified() &&
        !Overlap(actual.at(i), expected.at(i)))
      return true;
  }
  return false;
}

std::string KernelsOf(const Snapshot& last) {
  constexpr size_t kMostNamed = 3;
  const absl::StatusOr<Module> module = ReadPrinted(last.text, "");
  if (!module.ok()) return "";
  std::vector<std::string> names;
  for (InstructionId id : module->computations[module->entry].instructions) {
    if (Computes((*module)[id])) names.push_back((*module)[id].name);
  }
  if (names.size() > kMostNamed)
    return absl::StrCat(" (one of ", names.size(), " kernels)");
  return names.empty()
             ? ""
             : absl::StrCat(" (kernel ", absl::StrJoin(names, " or "), ")");
}

}  // namespace

// Some names of passes have blanks, and some the number of their instance.
void SetStage(std::string stage, const std::string& where, Failure& failure) {
  if (absl::StartsWith(stage, "apply-xla-transforms")) stage = kCodegenStage;
  std::ranges::replace(stage, ' ', '_');
  failure.actual = absl::StrCat(where, " ", stage, ", ", failure.actual);
  failure.site = std::string(
      absl::StripTrailingAsciiWhitespace(stage + " " + failure.site));
  failure.stage = std::move(stage);
}

absl::Status BlameValue(const Traced& compilation, const Module& module,
                        const values::Interpretation& expected,
                        StageRunner run_stage, Failure& failure) {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::vector<Snapshot> snapshots,
                           compilation.Trace(/*every_pass=*/false));
  const Untimed untimed;
  // A pass may turn any work into a loop.
  values::Budget budget = kBudgetOfRun;
  budget.steps += 8 * expected.steps;
  budget.iterations += static_cast<int64_t>(expected.steps);
  const auto& [set, result, position] = failure.element;
  const auto partitioned =
      std::ranges::find(snapshots, kPartitioningStage, &Snapshot::after);
  // Nothing if that cannot be told.
  const auto is_wrong = [&, result = result, position = position](
                            const Snapshot& snapshot) -> std::optional<bool> {
    const absl::StatusOr<Module> read = ReadPrinted(snapshot.text, "");
    const auto run =
        read.ok() ? run_stage(*read, &snapshot >= std::to_address(partitioned),
                              budget)
                  : read.status();
    if (!run.ok() || run->results.size() != expected.results.size() ||
        position >= run->results[result].shape().count())
      return std::nullopt;
    const values::Element& element = run->results[result].at(position);
    if (!element.is_specified() && !IsFaultOf(snapshot, element.cause)) {
      // An element that has gone astray may have met a NaN or an infinity.
      if (snapshot.after == kPartitioningStage &&
          HasWrongElement(run->results[result], expected.results[result]))
        return true;
      return std::nullopt;
    }
    return !element.is_specified() ||
           !Overlap(element, expected.results[result].at(position));
  };
  if (snapshots.empty()) return Skip("the compiler wrote no dump");
  const Snapshot* before = nullptr;
  const bool ends_right = is_wrong(snapshots.back()) == false;
  for (const Snapshot& snapshot : snapshots) {
    if (ends_right) break;
    if (before != nullptr && before->text == snapshot.text) continue;
    if (is_wrong(snapshot) != true) {
      before = &snapshot;
      continue;
    }
    const auto input = before ? ReadPrinted(before->text, "") : module;
    const auto output = ReadPrinted(snapshot.text, "");
    // The partitioner makes every instruction anew.
    if (before != nullptr && input.ok() && snapshot.after != kPartitioningStage)
      failure.rewritten = RewrittenOpcodes(*input, *output);
    if (failure.rewritten.empty()) failure.rewritten = OpcodesOf(module);
    SetStage(snapshot.after, "after", failure);
    return absl::OkStatus();
  }
  failure.rewritten = OpcodesOf(module);
  SetStage(kCodegenStage, "after", failure);
  failure.actual += KernelsOf(snapshots.back());
  return absl::OkStatus();
}

Outcome OutcomeOfCompileError(const absl::Status& error) {
  Failure failure = FailureOfError(kCompileFails, "a program", error);
  if (absl::IsUnimplemented(error) || absl::IsInvalidArgument(error) ||
      absl::IsResourceExhausted(error))
    return Skip("the compiler declines: ", failure.site.empty()
                                               ? OneLine(error.message(), 60)
                                               : failure.site);
  return failure;
}

absl::Status BlameStop(const Traced& compilation, const Module& module,
                       absl::string_view error, Failure& failure) {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::vector<Snapshot> snapshots,
                           compilation.Trace(/*every_pass=*/true));
  std::string stage =
      snapshots.empty() ? kImportStage : snapshots.back().before;
  // So the verifier ends its errors.
  constexpr absl::string_view kAfter = "Failed after ";
  if (const size_t at = error.rfind(kAfter); at != absl::string_view::npos) {
    error.remove_prefix(at + kAfter.size());
    error = error.substr(0, error.find('\n'));
    if (error != "pipeline-start") {
      stage = std::string(error);
    } else if (snapshots.size() <= 1) {
      return Skip("XLA's verifier refuses the module");
    } else {
      // Later passes would each have been verified.
      stage = kImportStage;
    }
  }
  if (absl::StrContains(failure.site, "generated code") ||
      ExceedsLimit(failure))
    failure.rewritten = OpcodesOf(module);
  SetStage(stage, "in", failure);
  return absl::OkStatus();
}

}  // namespace hlofuzz
