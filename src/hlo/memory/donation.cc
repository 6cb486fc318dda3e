#include "hlo/memory/donation.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "hlo/graph.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

// An entry is such as "{1}: (0, {}, may-alias)".
std::vector<Donation> DonationsOf(const Module& module,
                                  const Positions& positions) {
  const std::vector<InstructionId> parameters =
      ParametersOf(module, module.entry);
  std::vector<Donation> donations;
  Scanner scanner(FindAttribute(module.attributes, kAliasAttribute));
  scanner.Eat('{');
  while (const auto output = scanner.IntegerList()) {
    scanner.Eat(':');
    Scanner target(scanner.Group());
    scanner.Eat(',');
    target.Eat('(');
    const int64_t number = target.Integer().value_or(-1);
    target.Eat(',');
    const auto input = target.IntegerList();
    if (!input || number < 0 || number >= std::ssize(parameters)) continue;
    const Donation donation = {
        positions.Find(parameters[number], {input->begin(), input->end()}),
        positions.Find(module.computations[module.entry].root,
                       {output->begin(), output->end()})};
    if (donation.parameter != kNoPosition && donation.result != kNoPosition)
      donations.push_back(donation);
  }
  return donations;
}

void SetDonations(Module& module, const Positions& positions,
                  const std::vector<Donation>& donations) {
  std::vector<std::string> entries;
  for (const auto& [parameter, result] : donations) {
    entries.push_back(absl::StrCat(
        "{", absl::StrJoin(positions.node(result).index, ","), "}: (",
        module[positions.owner(parameter)].literal, ", {",
        absl::StrJoin(positions.node(parameter).index, ","), "}, may-alias)"));
  }
  SetAttribute(module.attributes, kAliasAttribute,
               absl::StrCat("{ ", absl::StrJoin(entries, ", "), " }"));
}

}  // namespace hlofuzz
