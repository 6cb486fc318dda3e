#include "cli/user_input.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "subject/builtin.h"

namespace hlofuzz {
namespace {

TEST(PlanOnModule, CopiesAHugeModuleOnlyForPropertiesThatAreNamed) {
  Command command("hlofuzz");
  command.subjects = {&NativeSubject()};
  command.properties = AllProperties();
  Module module;
  const auto components = [&] {
    std::set<std::string> names;
    for (const Target& target : PlanOnModule(command, module, "m").targets)
      names.emplace(target.property->component());
    return names;
  };
  const auto all = ::testing::ElementsAre("domain", "proto", "reachability",
                                          "schedule", "text");
  module.instructions.resize(1'000'000);
  EXPECT_THAT(components(), all);
  module.instructions.emplace_back();
  EXPECT_THAT(components(),
              ::testing::ElementsAre("domain", "reachability", "schedule"));
  command.flags.property_globs = {"*"};
  EXPECT_THAT(components(), all);
}

}  // namespace

}  // namespace hlofuzz
