#include "properties/component.h"

#include "hlo/scripts.pb.h"
#include "properties/documents.h"

namespace hlofuzz {

extern const Property kGraphCycles, kGraphCalls;

namespace {

// Only edges that are there are removed.
std::optional<Case> WithoutBlindRemovals(const Case& original) {
  using Edit = scripts::Cycles::Edit;
  auto script = original.document ? MessageOf<scripts::Cycles>(original)
                                  : Invalid("it is a module");
  if (!script.ok() || std::ranges::count(script->edits(), Edit::REMOVE_ANY_EDGE,
                                         &Edit::kind) == 0)
    return std::nullopt;
  for (Edit& edit : *script->mutable_edits()) {
    if (edit.kind() == Edit::REMOVE_ANY_EDGE) edit.set_kind(Edit::REMOVE_EDGE);
  }
  return CaseOf(*script);
}

}  // namespace

namespace components {

Component graph_utils() {
  return {.name = "graph_utils",
          .properties = {kGraphCycles, kGraphCalls},
          .triggers = {{"removal-of-absent-edge", WithoutBlindRemovals}},
          .xla_files = {"xla/service/call_graph.*",
                        "xla/service/graphcycles/graphcycles.*"},
          .fault_interval = 8,
          .shares_files = true};
}

}  // namespace components
}  // namespace hlofuzz
