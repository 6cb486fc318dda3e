#include "properties/compile/options.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "generators/compile/families.h"
#include "generators/compile/steps.h"
#include "generators/programs/steps.h"
#include "hlo/graph.h"
#include "hlo/mesh/collectives.h"
#include "hlo/opcodes.h"
#include "hlo/text/spans.h"
#include "properties/session.h"

namespace hlofuzz {

namespace {

// Others could write files, or change what a program means.
absl::Status CheckFlag(const Step& step) {
  return IsVariedFlag(step.arguments[0])
             ? absl::OkStatus()
             : InStep(step, Invalid("that is no flag that hlofuzz varies"));
}

absl::StatusOr<Dimensions> ReadLayout(const Step& step) {
  Dimensions order;
  for (absl::string_view word : absl::StrSplit(step.arguments.back(), '.')) {
    if (!absl::SimpleAtoi(word, &order.emplace_back())) order.back() = -1;
  }
  if (!std::ranges::is_permutation(
          order, DimensionsBut(static_cast<int>(order.size()), -1)))
    return InStep(step, Invalid("a layout is an order such as 0.2.1"));
  return order;
}

void Append(std::vector<ArrayShape>& arrays, const Instruction& instruction) {
  std::ranges::copy(
      ArraysOf(instruction.shape).value_or(std::vector<ArrayShape>()),
      std::back_inserter(arrays));
}

// Neither verifier checks this of a complex transform.
bool HasOwnLengths(const Module& module, const Instruction& fft) {
  if (fft.operands.empty()) return true;
  std::vector<ArrayShape> arrays;
  Append(arrays, fft);
  Append(arrays, module[fft.operands[0]]);
  Dimensions lengths;
  for (absl::string_view digits :
       NumberSpans(FindAttribute(fft.attributes, "fft_length"))) {
    if (!absl::SimpleAtoi(digits, &lengths.emplace_back())) return false;
  }
  return arrays.empty() ||
         std::ranges::any_of(arrays, [&](const ArrayShape& shape) {
           return shape.rank() >= std::ssize(lengths) &&
                  std::equal(lengths.rbegin(), lengths.rend(),
                             shape.dimensions.rbegin());
         });
}

// As JAX does: the first result of the same shape and layout that is free.
void PairWithResults(const std::vector<ArrayShape>& arguments,
                     const std::vector<ArrayShape>& results,
                     CompileOptions& options) {
  const auto layout = [](const std::map<int, Dimensions>& layouts, int index) {
    return layouts.contains(index) ? layouts.at(index) : Dimensions();
  };
  std::vector<bool> is_taken(results.size());
  for (auto& [argument, result] : options.donated) {
    for (int i = 0; i < std::ssize(results) && result < 0; ++i) {
      if (is_taken[i] || results[i] != arguments[argument] ||
          layout(options.result_layouts, i) !=
              layout(options.argument_layouts, argument))
        continue;
      is_taken[result = i] = true;
    }
  }
}

}  // namespace

absl::StatusOr<CompileOptions> OptionsOf(const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(
      AllowOnly(test_case,
                {verb::kBatch, verb::kDonate, verb::kDrawArguments, verb::kFlag,
                 verb::kLayout, verb::kMildArguments, verb::kResultLayout}));
  const Module& module = test_case.module;
  std::vector<ArrayShape> arguments, results;
  // Of the parameters that are one array.
  std::map<std::string, int> numbers;
  for (InstructionId id : ParametersOf(module, module.entry)) {
    const int first = static_cast<int>(arguments.size());
    Append(arguments, module[id]);
    if (std::ssize(arguments) == first + 1) numbers[module[id].name] = first;
  }
  Append(results, module[module.computations[module.entry].root]);

  CompileOptions options;
  for (const Step& step : test_case.steps) {
    if (step.verb == verb::kFlag) {
      HLOFUZZ_RETURN_IF_ERROR(CheckFlag(step));
      const std::string& value = step.arguments[1];
      options.flags[step.arguments[0]] = value == kEmptyFlag ? "" : value;
    } else if (step.verb == verb::kResultLayout) {
      HLOFUZZ_ASSIGN_OR_RETURN(const Dimensions order, ReadLayout(step));
      for (int i = 0; i < std::ssize(results); ++i) {
        if (results[i].rank() == std::ssize(order))
          options.result_layouts[i] = order;
      }
    } else if (step.verb == verb::kLayout) {
      HLOFUZZ_ASSIGN_OR_RETURN(const Dimensions order, ReadLayout(step));
      if (const auto found = numbers.find(step.arguments[0]);
          found != numbers.end() &&
          arguments[found->second].rank() == std::ssize(order))
        options.argument_layouts[found->second] = order;
    } else if (step.verb == verb::kDonate &&
               numbers.contains(step.arguments[0])) {
      options.donated[numbers[step.arguments[0]]] = -1;
    }
  }
  PairWithResults(arguments, results, options);
  return options;
}

absl::StatusOr<ArgumentSets> CompiledArgumentsOf(const Case& test_case) {
  constexpr int64_t kMostElementsDrawn = 2'000'000;
  HLOFUZZ_ASSIGN_OR_RETURN(ArgumentSets sets,
                           ArgumentSets::Of(test_case, kMostElementsDrawn));
  sets.RepeatAfter(kPeriodOfArguments);
  return sets;
}

absl::Status CheckIsFrontEndProgram(const Module& module, bool is_sharded) {
  const DeviceCount devices = DevicesOf(module);
  if (devices.replicas > 1) return Skip("the program has several replicas");
  if (is_sharded != (devices.partitions > 1))
    return Skip("the program is for ",
                is_sharded ? "one device" : "several devices");
  HLOFUZZ_RETURN_IF_ERROR(CheckDeviceLimit(module));
  if (HasElidedConstant(module))
    return Skip("a constant's values were left out of the text");
  for (const Instruction& instruction : module.instructions) {
    const std::string& opcode = instruction.opcode;
    if (IsOneOf(opcode, {"fusion", "bitcast", "domain"}) ||
        MustBeContinued(instruction) ||
        !instruction.control_predecessors.empty())
      return Skip(
          "the module is no input of the compiler; of a dump, that is the one "
          "before optimizations");
    if (opcode == "fft" && !HasOwnLengths(module, instruction))
      return Skip("an FFT's lengths are not those of its array");
    if (is_sharded &&
        (IsCollective(instruction) ||
         std::ranges::any_of(
             std::array{kConstraint, kToShard, kToWhole},
             [&](auto target) { return IsCustomCall(instruction, target); })))
      continue;
    if (IsOneOf(opcode, {"custom-call", "infeed", "outfeed"}) ||
        IsCollective(instruction))
      return Skip("a program with ", opcode, " isn't run");
  }
  return absl::OkStatus();
}

}  // namespace hlofuzz
