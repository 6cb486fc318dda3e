#include "properties/checks/arguments.h"

#include <random>

#include "absl/strings/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "generators/programs/numbers.h"
#include "hlo/graph.h"

namespace hlofuzz {
namespace {

// While reducing, a new parameter needs a value that still shows the failure.
constexpr int kSetsByDefault = 24;
constexpr int kMostSets = 1000;
constexpr int64_t kMostElements = 100'000;

}  // namespace

absl::StatusOr<ArgumentSets> ArgumentSets::Of(const Case& test_case) {
  ArgumentSets sets(test_case);
  int count = kSetsByDefault;
  for (const Step& step : test_case.steps) {
    if (step.verb == Verb::kDrawArguments &&
        !(absl::SimpleAtoi(step.arguments[0], &count) && count >= 1 &&
          count <= kMostSets &&
          absl::SimpleAtoi(step.arguments[1], &sets.seed_))) {
      return Invalid("draw-arguments takes a count from 1 to ", kMostSets,
                     " and a seed");
    }
  }
  int64_t elements = 0;
  bool has_all = true;
  for (InstructionId id :
       ParametersOf(test_case.module, test_case.module.entry)) {
    const auto shapes = ArraysOf(test_case.module[id].shape);
    if (!shapes) return sets;
    for (const ArrayShape& shape : *shapes) elements += shape.size();
    has_all &= shapes->empty() || test_case.ArgumentOf(id) != nullptr;
  }
  if (elements <= kMostElements) sets.size_ = has_all ? 1 : count;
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
    const std::vector<ArrayShape> shapes = *ArraysOf(case_.module[id].shape);
    for (const ArrayShape& shape : shapes)
      arguments.push_back(DrawArgument(shape, tape));
  }
  return arguments;
}

void SetArguments(Case& test_case, absl::Span<const Array> arguments) {
  std::erase_if(test_case.steps, [](const Step& step) {
    return step.verb == Verb::kDrawArguments;
  });
  test_case.arguments.clear();
  for (InstructionId id :
       ParametersOf(test_case.module, test_case.module.entry)) {
    const Instruction& parameter = test_case.module[id];
    const size_t count = ArraysOf(parameter.shape)->size();
    test_case.arguments[parameter.name].assign(arguments.begin(),
                                               arguments.begin() + count);
    arguments.remove_prefix(count);
  }
}

}  // namespace hlofuzz
