#include "properties/programs/arguments.h"

#include <random>

#include "absl/strings/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "generators/programs/numbers.h"
#include "generators/programs/steps.h"
#include "hlo/graph.h"

namespace hlofuzz {
namespace {

// While reducing, a new parameter needs a value that still shows the failure.
constexpr int kSetsByDefault = 24;
constexpr int kSetsOfGenerated = 3;
// A user's module is taken as it is only once.
constexpr int kSetsAtFirst = 64;
constexpr int kMostSets = 1000;

}  // namespace

absl::StatusOr<ArgumentSets> ArgumentSets::Of(const Case& test_case,
                                              int64_t most_elements) {
  ArgumentSets sets(test_case);
  int count = kSetsByDefault;
  for (const Step& step : test_case.steps) {
    if (step.verb == verb::kDrawArguments &&
        !(absl::SimpleAtoi(step.arguments[0], &count) && count >= 1 &&
          count <= kMostSets &&
          absl::SimpleAtoi(step.arguments[1], &sets.seed_))) {
      return Invalid("draw-arguments takes a count from 1 to ", kMostSets,
                     " and a seed");
    }
    if (step.verb == verb::kMildArguments &&
        !(absl::SimpleAtoi(step.arguments[0], &sets.mild_) && sets.mild_ >= 0))
      return Invalid("mild-arguments takes a count");
  }
  int64_t elements = 0;
  bool has_all = true;
  for (InstructionId id :
       ParametersOf(test_case.module, test_case.module.entry)) {
    const auto shapes = ArgumentShapes(test_case.module[id].shape);
    if (!shapes) return sets;
    for (const ArrayShape& shape : *shapes) elements += shape.size();
    has_all &= shapes->empty() || test_case.ArgumentOf(id) != nullptr;
  }
  if (elements <= most_elements || has_all) sets.size_ = has_all ? 1 : count;
  return sets;
}

std::vector<Array> ArgumentSets::operator[](int set) const {
  std::vector<Array> arguments;
  for (InstructionId id : ParametersOf(case_.module, case_.module.entry)) {
    if (const std::vector<Array>* held = case_.ArgumentOf(id)) {
      arguments.insert(arguments.end(), held->begin(), held->end());
      continue;
    }
    // By its name, so that a parameter's draws outlive the others.
    std::minstd_rand engine(
        StableHash(case_.module[id].name, seed_ * kMostSets + set) >> 33);
    Tape tape({}, [&] { return engine(); });
    const std::vector<ArrayShape> shapes =
        *ArgumentShapes(case_.module[id].shape);
    for (const ArrayShape& shape : shapes) {
      const ArrayShape first = {shape.type, {std::min(shape.size(), period_)}};
      Array& argument = arguments.emplace_back(
          set < mild_ ? DrawMildArgument(first, (seed_ + set) % 2 == 0, tape)
                      : DrawArgument(first, tape));
      argument.shape = shape;
      std::vector<Number>& elements = argument.elements;
      elements.resize(shape.size());
      for (int64_t i = first.size(); i < std::ssize(elements); ++i)
        elements[i] = elements[i - period_];
    }
  }
  return arguments;
}

void AddArgumentSteps(Case& test_case, bool is_users, bool is_first_round,
                      Sampler& sampler) {
  test_case.steps.push_back(
      {verb::kDrawArguments,
       {absl::StrCat(is_first_round ? kSetsAtFirst : kSetsOfGenerated),
        absl::StrCat(sampler.Draw(1 << 16))}});
  if (is_users)
    test_case.steps.push_back(
        {verb::kMildArguments, {is_first_round ? "2" : "1"}});
}

void SetArguments(Case& test_case, absl::Span<const Array> arguments) {
  std::erase_if(test_case.steps, [](const Step& step) {
    return step.verb == verb::kDrawArguments ||
           step.verb == verb::kMildArguments;
  });
  test_case.arguments.clear();
  for (InstructionId id :
       ParametersOf(test_case.module, test_case.module.entry)) {
    const Instruction& parameter = test_case.module[id];
    const size_t count = ArgumentShapes(parameter.shape)->size();
    test_case.arguments[parameter.name].assign(arguments.begin(),
                                               arguments.begin() + count);
    arguments.remove_prefix(count);
  }
}

}  // namespace hlofuzz
