#include "properties/session.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "hlo/graph.h"

namespace hlofuzz {
absl::Status InStep(const Step& step, const absl::Status& status) {
  if (status.ok()) return status;
  return At(absl::StrCat("edit '", OneLine(WriteStep(step), 80), "'"), status);
}

absl::Status AllowOnly(const Case& test_case,
                       std::initializer_list<Verb> verbs) {
  for (const Step& step : test_case.steps) {
    if (std::ranges::count(verbs, step.verb) == 0) {
      return InStep(step, Invalid("this property has no such edit"));
    }
  }
  return absl::OkStatus();
}

absl::Status Session::Load(const Subject& subject) {
  HLOFUZZ_ASSIGN_OR_RETURN(loaded_, subject.Need<Graphs>().Load(module()));
  return absl::OkStatus();
}

absl::StatusOr<Edit> Session::Apply(const Step& step) {
  absl::StatusOr<Edit> edit = editor_.Apply(step);
  HLOFUZZ_RETURN_IF_ERROR(
      InStep(step, edit.ok() ? loaded_->Mirror(*edit) : edit.status()));
  return edit;
}

std::string DescribeList(const Module& module, IdSpan ids) {
  constexpr size_t kMostShown = 24;
  std::vector<std::string> names;
  for (InstructionId id : ids.subspan(0, kMostShown)) {
    const bool known = id >= 0 && id < module.instructions.size();
    names.push_back(known ? module[id].name : "?");
  }
  if (ids.size() > kMostShown) names.emplace_back("...");
  return absl::StrJoin(names, ", ");
}

}  // namespace hlofuzz
