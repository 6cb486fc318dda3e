#include "generators/remapping/imports.h"

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "generators/graphs/modules.h"
#include "generators/loading/modules.h"
#include "generators/loading/steps.h"
#include "generators/remapping/features.h"
#include "generators/remapping/steps.h"
#include "hlo/opcodes.h"

namespace hlofuzz {

void AddImports(Case& test_case, Sampler& sampler) {
  sampler.SwitchOn("import");
  AddNumbering(test_case, sampler);
  // A builder numbers every name, and other sources needn't.
  if (!sampler.Takes(feature::kPlainNames))
    test_case.steps.push_back({verb::kNumberNames});
  // Copies multiply, and a case's limits go by its module's size.
  constexpr size_t kSmallModule = 500;
  const auto count = [&](Feature several) {
    return test_case.module.instructions.size() <= kSmallModule &&
                   sampler.Takes(several)
               ? sampler.Between(2, 3)
               : 1;
  };
  for (int depth = count(feature::kNestedImport); depth > 0; --depth) {
    const int times = count(feature::kRepeatedImport);
    test_case.steps.push_back({verb::kImport, {absl::StrCat(times)}});
  }
}

Case GenerateImport(Sampler& sampler) {
  sampler.SwitchOn("import");
  Case test_case;
  if (sampler.Takes(feature::kFromBuilder)) {
    Module& module = test_case.module = GenerateModule(sampler);
    for (Instruction& instruction : module.instructions) {
      if (!IsBuildable(instruction)) MakePlain(module, instruction);
    }
    for (Computation& computation : module.computations) {
      computation.is_fusion = false;
    }
    test_case.steps.push_back({verb::kUseBuilder});
  } else {
    test_case.module = GenerateDecoratedModule(sampler);
  }
  AddImports(test_case, sampler);
  return test_case;
}

bool IsBuildable(const Instruction& instruction) {
  return instruction.control_predecessors.empty() &&
         (IsOneOf(instruction.opcode, {"call", "while"}) ||
          (instruction.callees.empty() &&
           IsOneOf(instruction.opcode, {"parameter", "constant", "negate",
                                        "add", "tuple", "custom-call"})));
}

}  // namespace hlofuzz
