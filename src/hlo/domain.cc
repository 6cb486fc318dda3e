#include "hlo/domain.h"

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "hlo/scanner.h"
#include "hlo/wire_text.h"

namespace hlofuzz {
namespace {

absl::string_view Unquoted(absl::string_view text) {
  return absl::StripSuffix(absl::StripPrefix(text, "\""), "\"");
}

std::vector<Field> FieldsOfAttribute(const Instruction& domain,
                                     absl::string_view key) {
  return SplitFields(FindAttribute(domain.attributes, key))
      .value_or(std::vector<Field>());
}

}  // namespace

DomainSides SidesOf(const Instruction& domain) {
  DomainSides sides;
  for (const auto& [key, value] : FieldsOfAttribute(domain, "domain")) {
    if (key == "kind") sides.kind = Unquoted(value);
    if (key == "exit") sides.operand_side = value;
    if (key == "entry") sides.user_side = value;
  }
  for (const auto& [key, value] :
       FieldsOfAttribute(domain, "frontend_attributes")) {
    if (key == kDomainKindAttribute) sides.kind = Unquoted(value);
  }
  return sides;
}

void SetSides(Instruction& domain, DomainSides sides) {
  // Build both first: `sides` may view the attributes that they replace.
  std::string metadata =
      absl::StrCat("{kind=\"sharding\", entry=", sides.user_side,
                   ", exit=", sides.operand_side, "}");
  std::string kind =
      absl::StrCat("{", kDomainKindAttribute, "=", Quoted(sides.kind), "}");
  if (sides.kind != kShardingKind) {
    SetAttribute(domain.attributes, "frontend_attributes", std::move(kind));
  } else if (absl::StrContains(
                 FindAttribute(domain.attributes, "frontend_attributes"),
                 kDomainKindAttribute)) {
    EraseAttribute(domain.attributes, "frontend_attributes");
  }
  SetAttribute(domain.attributes, "domain", std::move(metadata));
}

std::string CanonicalMetadata(absl::string_view metadata) {
  return wire::CanonicalSharding(metadata);
}

}  // namespace hlofuzz
