// RemoveExitDomains takes out the domains of a kind that use one instruction.

#include "generators/domains/small_cases.h"
#include "generators/domains/steps.h"
#include "hlo/editor.h"
#include "properties/domains/export.h"
#include "properties/domains/regions.h"
#include "properties/domains/removal.h"
#include "properties/session.h"

namespace hlofuzz {
namespace {

void AddExitSteps(Case& test_case, Sampler& sampler) {
  AddKindStep(test_case, sampler);
  // It has no meaning for all kinds at once.
  if (KindOf(test_case).empty()) test_case.steps.clear();
  const Module& module = test_case.module;
  std::vector<InstructionId> wrapped;
  for (InstructionId id : reference::DomainsOfKind(module, "")) {
    wrapped.push_back(module[id].operands[0]);
  }
  wrapped.push_back(module.computations[module.entry].root);
  test_case.steps.push_back(
      {verb::kRemoveExits, {module[sampler.Pick(wrapped)].name}});
}

Outcome CheckDomainRemoveExits(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(
      AllowOnly(test_case, {verb::kDomainKind, verb::kRemoveExits}));
  const Module& module = test_case.module;
  const std::string kind = KindOf(test_case);
  if (kind.empty()) return Invalid("remove-exits takes one kind");
  HLOFUZZ_ASSIGN_OR_RETURN(
      const InstructionId id,
      Editor(module).FindInstruction(test_case.Setting(verb::kRemoveExits)));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded,
                           subject.Need<Graphs>().Load(module));

  reference::IdSet exits = reference::DomainsOfKind(module, kind);
  std::erase_if(exits, [&](InstructionId exit) {
    return module[exit].operands[0] != id;
  });
  const absl::StatusOr<int64_t> count = loaded->RemoveExitDomains(id, kind);
  if (!count.ok()) {
    return Verdict(Failure(kRemovalFails, "success", count.status()));
  }
  HLOFUZZ_RETURN_IF_FAILED(CheckRemoval(module, exits, loaded->Export()));
  if (*count == exits.size()) return kPassed;
  return Verdict(Failure(kWrongResult,
                         absl::StrCat("a count of ", exits.size()),
                         absl::StrCat(*count)));
}

}  // namespace

extern const Property kDomainRemoveExits = {
    .name = "domain-remove-exits",
    .summary = "RemoveExitDomains takes out the domains on one instruction",
    .add_steps = AddExitSteps,
    .check = CheckDomainRemoveExits,
    .needs_domains = true,
    .enumerate = EveryExitOfDomains,
    .write_test = WriteDomainExitsTest};

}  // namespace hlofuzz
