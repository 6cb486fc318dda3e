// A whole component in one folder, with a sound subject and a faulty one: the
// depth of an instruction is the length of its longest chain of operands.

#include "properties/component.h"

#include <algorithm>

#include "base/text.h"
#include "generators/policy.h"
#include "hlo/editor.h"
#include "subject/own_subjects.h"

namespace hlofuzz {

namespace {

class Depths {
 public:
  virtual ~Depths() = default;
  virtual int DepthOf(const Module& module, InstructionId id) const = 0;
};

HLOFUZZ_VERB(kMeasure, "measure", " I");
HLOFUZZ_FEATURE(kMeasuredRoot, 500, "toy", "measured root", 50);

constexpr Rule kWrongDepth = {"wrong-depth",
                              "a depth is that of the longest chain"};

// The modules that a property gets list operands before their users.
int LongestChain(const Module& module, InstructionId id, size_t most_operands) {
  std::vector<int> depths(module.instructions.size());
  for (InstructionId user :
       module.computations[module[id].parent].instructions) {
    for (InstructionId operand :
         IdSpan(module[user].operands).subspan(0, most_operands))
      depths[user] = std::max(depths[user], depths[operand] + 1);
  }
  return depths[id];
}

void AddMeasure(Case& test_case, Sampler& sampler) {
  sampler.SwitchOn("toy");
  const Computation& entry =
      test_case.module.computations[test_case.module.entry];
  const InstructionId id = sampler.Takes(kMeasuredRoot)
                               ? entry.root
                               : sampler.Pick(entry.instructions);
  test_case.steps.push_back({kMeasure, {test_case.module[id].name}});
}

Outcome CheckDepth(const Subject& subject, const Case& test_case) {
  const Module& module = test_case.module;
  HLOFUZZ_ASSIGN_OR_RETURN(
      const InstructionId id,
      Editor(module).FindInstruction(test_case.Setting(kMeasure)));
  const int expected = LongestChain(module, id, SIZE_MAX);
  const int actual = subject.Need<Depths>().DepthOf(module, id);
  Outcome outcome =
      actual == expected
          ? kPassed
          : Failure(kWrongDepth, absl::StrCat(expected), absl::StrCat(actual));
  outcome
      .counters[{"depths", expected == 0 ? "leaves" : "others", "measured"}] =
      1;
  return outcome;
}

std::optional<Case> WithoutSecondOperands(const Case& original) {
  Case result = original;
  for (Instruction& instruction : result.module.instructions) {
    if (instruction.operands.size() > 1)
      instruction.operands.assign(instruction.operands.size(),
                                  InstructionId{instruction.operands[0]});
  }
  return result;
}

Component Toy() {
  return {.name = "toy",
          .properties = {{.name = "toy-depth",
                          .summary = "depths agree with a plain count",
                          .add_steps = AddMeasure,
                          .check = CheckDepth,
                          .applies_to = Offers<Depths>}},
          .triggers = {{"second-operand", WithoutSecondOperands}},
          .tables = {{"depths", {"measured"}}}};
}

class ToySubject : public Subject, public Depths {
 public:
  ToySubject(const char* name, size_t most_operands)
      : Subject({.name = name, .version = "1.0"}),
        most_operands_(most_operands) {
    Offer<Depths>(*this);
  }

  int DepthOf(const Module& module, InstructionId id) const override {
    return LongestChain(module, id, most_operands_);
  }

 private:
  size_t most_operands_;
};

const bool kToyIsRegistered =
    RegisterComponent(Toy) &&
    RegisterSubject(std::make_unique<ToySubject>("toy", SIZE_MAX)) &&
    RegisterSubject(std::make_unique<ToySubject>("toy-first-only", 1));

}  // namespace

}  // namespace hlofuzz
