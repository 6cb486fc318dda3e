// The properties of a whole compiler.

#include "properties/component.h"

#include "generators/compile/programs.h"
#include "generators/compile/steps.h"
#include "generators/programs/steps.h"
#include "hlo/mesh/devices.h"
#include "properties/compile/check.h"
#include "properties/compile/script.h"
#include "properties/programs/arguments.h"
#include "properties/programs/precompute.h"
#include "properties/programs/resize.h"
#include "properties/programs/shrinks.h"
#include "subject/compiler.h"

namespace hlofuzz {

namespace {

constexpr char kCompileValues[] = "compile-values";

Case DrawCompilerCase(const Property&, const Module* given, bool is_first,
                      Sampler& sampler) {
  Case test_case = given ? Case{*given} : GenerateCompilerInput(sampler);
  if (!is_first) AddCompileSteps(test_case, sampler);
  if (given != nullptr) {
    AddArgumentSteps(test_case, /*is_users=*/true, is_first, sampler);
  } else {
    // Beside compiling, more sets cost little.
    test_case.steps.push_back(
        {verb::kDrawArguments, {"6", absl::StrCat(sampler.Draw(1 << 16))}});
  }
  return test_case;
}

// Any program can go through the whole compiler.
const Property* AdoptProgram(const Property& property, Case& test_case) {
  if (!property.owner().runs_programs) return nullptr;
  std::erase_if(test_case.steps, [](const Step& step) {
    return step.verb != verb::kDrawArguments &&
           step.verb != verb::kMildArguments;
  });
  return FindProperty(kCompileValues);
}

}  // namespace

namespace components {

Component compile() {
  Property values = {.name = kCompileValues,
                     .summary =
                         "compiled programs give the values that the reference "
                         "interpreter does",
                     .check = CheckCompiledValues,
                     .applies_to = Offers<Compiler>,
                     .draw = DrawCompilerCase,
                     .write_script = WriteCompileScript,
                     .suits = [](const Module& module) {
                       return DevicesOf(module).partitions == 1;
                     }};
  Property passes = values;
  passes.name = "compile-passes";
  passes.summary = "so do they before code generation, which is quicker to see";
  passes.check = CheckOptimizedValues;
  std::vector<Shrink> shrinks = ProgramShrinks();
  // The last goes through the arguments' elements, so those had better be few.
  const std::vector<Shrink> resizing = ResizingShrinks();
  shrinks.insert(shrinks.end() - 1, resizing.begin(), resizing.end());
  shrinks.insert(shrinks.end() - 1, PrecomputingShrink());
  return {.name = "compile",
          .properties = {values, passes},
          .shrinks = std::move(shrinks),
          .cost = 16,
          .runs_programs = true,
          .tables = {{kCompileTable, {kProgramsColumn}}},
          .simplest_property =
              [](const Case&) { return FindProperty(kCompileValues); },
          .is_always_checked = true,
          .adopt = AdoptProgram};
}

}  // namespace components

}  // namespace hlofuzz
