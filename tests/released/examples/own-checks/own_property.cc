// A property of your own. It runs on every subject, on generated modules and on
// those given to `check`, and its failures are reduced and replayed.

#include "properties/property.h"

namespace {

using namespace hlofuzz;

constexpr Rule kOneWay = {"one-way", "no operand is reachable from its user"};

Outcome CheckOneWay(const Subject& subject, const Case& test_case) {
  const Module& module = test_case.module;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded, subject.Load(module));
  for (ComputationId computation : module.ComputationIds()) {
    const auto search = loaded->BuildSearch(computation);
    for (InstructionId user : module.computations[computation].instructions) {
      for (InstructionId operand : module[user].operands) {
        if (search->IsReachable(user, operand))
          return Failure(
              kOneWay, "no path",
              module[user].name + " reaches " + module[operand].name);
      }
    }
  }
  return kPassed;
}

const bool kRegistered =
    RegisterProperty({.name = "reachability-one-way",
                      .summary = "paths don't run against operand edges",
                      .add_steps = [](Case&, Dice&) {},
                      .check = CheckOneWay});

}  // namespace
