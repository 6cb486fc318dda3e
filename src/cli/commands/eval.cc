// The command `eval`.

#include "absl/strings/str_split.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/external_subjects.h"
#include "cli/user_input.h"
#include "cli/user_programs.h"
#include "generators/programs/steps.h"
#include "hlo/arguments.h"
#include "hlo/mesh/from_shardy.h"
#include "properties/programs/arguments.h"
#include "properties/programs/comparison.h"
#include "reference/values/literal.h"
#include "report/summary.h"
#include "runner/process/sandbox.h"
#include "subject/evaluator.h"

namespace hlofuzz {

namespace {

struct Evaluated {
  void Add(const ArrayShape& shape, std::vector<std::string> elements) {
    absl::StrAppend(&text, shape.text(), " ",
                    WriteLiteral(shape.dimensions, elements), "\n");
    arrays.push_back({shape.text(), std::move(elements)});
  }

  std::vector<PrintedArray> arrays;
  // A line for each.
  std::string text;
  Counters counters;
};

absl::StatusOr<Evaluated> ByReference(const Module& module,
                                      absl::Span<const Array> arguments) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto run,
                           values::Interpret(module, arguments));
  Evaluated evaluated;
  for (const values::Tensor& array : run.results)
    evaluated.Add(
        {array.type().number, {array.sizes().begin(), array.sizes().end()}},
        WriteElements(array));
  CountElements(run, evaluated.counters);
  return evaluated;
}

absl::StatusOr<Evaluated> BySubject(const Command& command,
                                    const Case& test_case) {
  Sandbox sandbox(command.settings.subjects, command.settings.limits);
  HLOFUZZ_ASSIGN_OR_RETURN(const auto results,
                           sandbox.Evaluate(*command.subjects[0], test_case));
  Evaluated evaluated;
  for (const Array& array : results) {
    std::vector<std::string> elements;
    elements.reserve(array.elements.size());
    for (const Number& number : array.elements)
      elements.push_back(WriteNumber(*array.shape.type, number));
    evaluated.Add(array.shape, std::move(elements));
  }
  return evaluated;
}

// Parameters that the file gives no arguments get those of the seed.
absl::Status EvalModule(Command& command, const UserModule& module,
                        const GivenArguments& given, InputResult input) {
  // Drawing more would leave the interpreter no room.
  constexpr int64_t kMostDrawn = values::Budget().elements / 2;
  Case test_case = {.module = module.ForAll(),
                    .steps = {{verb::kDrawArguments,
                               {"1", absl::StrCat(command.results.seed)}},
                              {verb::kMildArguments, {"1"}}},
                    .arguments = module.arguments};
  // What cannot be converted stays opaque, as any other custom call.
  if (Module plain = test_case.module; MoveFromShardy(plain).ok())
    test_case.module = std::move(plain);
  if (!given.arrays.empty() &&
      std::ranges::all_of(given.arrays,
                          &std::optional<PackedArray>::has_value)) {
    std::vector<Array> arrays;
    for (const auto& array : given.arrays) arrays.push_back(array->Unpacked());
    SetArguments(test_case, arrays);
  }
  HLOFUZZ_ASSIGN_OR_RETURN(const auto sets,
                           ArgumentSets::Of(test_case, kMostDrawn));
  if (sets.size() == 0) return Skip(kNoArguments);
  const std::vector<Array> arguments = sets[0];
  SetArguments(test_case, arguments);
  HLOFUZZ_ASSIGN_OR_RETURN(Evaluated evaluated,
                           command.subjects.empty()
                               ? ByReference(test_case.module, arguments)
                               : BySubject(command, test_case));

  std::string out = absl::StrCat("// ", OneLine(input.path, 1000), "\n");
  if (!input.note.empty())
    absl::StrAppend(&out, "// ", OneLine(input.note, 1000), "\n");
  for (absl::string_view line :
       absl::StrSplit(WriteArguments(test_case), '\n', absl::SkipEmpty()))
    absl::StrAppend(&out, OneLine(line), "\n");
  out += evaluated.text;
  for (const std::string& line : JudgedOf(evaluated.counters))
    absl::StrAppend(&out, "// ", OneLine(line), "\n");
  command.terminal.Print(out);

  const ElementCounts counts(evaluated.counters);
  input.judged = counts.all == 0 ? 1
                                 : static_cast<double>(counts.judged) /
                                       static_cast<double>(counts.all);
  input.values = std::move(evaluated.arrays);
  command.results.inputs.push_back(std::move(input));
  command.results.AddCounters(evaluated.counters);
  ++command.results.cases;
  return absl::OkStatus();
}

absl::Status EvalFile(Command& command, const std::string& path) {
  InputResult input = {.path = path};
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string content, ReadFile(path));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto modules,
                           ReadUserFile(command, content, input));
  for (const UserModule& module : modules) {
    HLOFUZZ_ASSIGN_OR_RETURN(const GivenArguments given,
                             ArgumentsOf(command, module, content, path));
    HLOFUZZ_RETURN_IF_ERROR(
        At(path, EvalModule(command, module, given, input)));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ExitStatus> Eval(Command& command) {
  Results& results = command.results;
  if (command.flags.subjects.empty()) {
    command.subjects.clear();
    results.subjects.clear();
    results.warnings.clear();
  } else if (command.subjects.size() > 1 ||
             !Offers<Evaluator>(*command.subjects[0])) {
    return Invalid(
        "--subject takes one subject that runs programs, such as xla; without "
        "it, the reference interpreter does");
  }
  for (const Subject* subject : command.subjects)
    HLOFUZZ_RETURN_IF_ERROR(SetUpSubject(command, *subject));
  // Whatever --property says, it runs programs.
  command.properties = AllProperties();
  results.seed = command.flags.seed.value_or(0);
  HLOFUZZ_ASSIGN_OR_RETURN(const auto files, UserFiles(command));
  for (size_t i = 0; i < files.size() && !command.MustStop(); ++i) {
    absl::Status status = EvalFile(command, files[i]);
    if (absl::IsInternal(status) || absl::IsCancelled(status)) return status;
    if (!status.ok())
      command.AddUnread(files[i], IsSkip(status)
                                      ? absl::NotFoundError(status.message())
                                      : status);
  }
  command.WriteReports();
  for (const std::string& error : results.errors)
    command.terminal.PrintError(error);
  if (command.MustStop()) return kInterruptedStatus;
  if (results.cases == 0) command.terminal.PrintError("nothing was evaluated");
  return ProblemsOf(results).empty() ? kNothingNew : kBadUsageOrInput;
}

}  // namespace hlofuzz
