#include "properties/passes/stages.h"

#include <algorithm>
#include <map>

#include "base/status.h"
#include "base/text.h"
#include "generators/passes/steps.h"
#include "subject/passes.h"

namespace hlofuzz {

std::vector<Step> PassStage::Steps() const {
  std::vector<Step> steps = {{verb::kPass, {pass}}};
  if (!options.empty()) steps.push_back({verb::kOptions, {pass, options}});
  return steps;
}

absl::StatusOr<std::vector<PassStage>> StagesOf(const Case& test_case) {
  std::map<std::string, std::string> options;
  for (const Step& step : test_case.steps) {
    if (step.verb != verb::kOptions) continue;
    const std::string &name = step.arguments[0], &chosen = step.arguments[1];
    const PassInfo* pass = FindPass(name);
    if (pass == nullptr || std::ranges::count(pass->options, chosen) == 0)
      return Invalid("the pass '", OneLine(name, 80),
                     "' has no options named '", OneLine(chosen, 80), "'");
    options[name] = chosen;
  }
  std::vector<PassStage> stages;
  bool is_stopped = false;
  for (const Step& step : test_case.steps) {
    is_stopped |= step.verb == verb::kStop;
    if (step.verb != verb::kPass) continue;
    const std::string& name = step.arguments[0];
    if (const PassInfo* pass = FindPass(name); pass != nullptr && !is_stopped) {
      // A second layout assignment would undo what has come since the first.
      const bool is_prepared =
          pass->place() == PassInfo::Place::kAfterLayouts &&
          std::ranges::count(stages, kLayoutPass, &PassStage::pass) > 0;
      for (const std::string& earlier : pass->Prerequisites()) {
        if (!is_prepared)
          stages.push_back({.pass = earlier, .is_prerequisite = true});
      }
      if (options[name] == kLayoutSensitive)
        stages.push_back({.pass = kPackingPass, .is_prerequisite = true});
    }
    stages.push_back(
        {.pass = name, .options = options[name], .is_stopped = is_stopped});
  }
  return stages;
}

}  // namespace hlofuzz
