#include "hlo/domain.h"

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "hlo/text/scanner.h"
#include "hlo/wire/text.h"

namespace hlofuzz {
namespace {

absl::string_view Unquoted(absl::string_view text) {
  return absl::StripSuffix(absl::StripPrefix(text, "\""), "\"");
}

}  // namespace

DomainSides SidesOf(const Instruction& domain) {
  DomainSides sides;
  const auto read_side = [&](Field field) {
    if (field.key == "kind") sides.kind = Unquoted(field.value);
    if (field.key == "exit") sides.operand_side = field.value;
    if (field.key == "entry") sides.user_side = field.value;
  };
  if (!VisitFields(FindAttribute(domain.attributes, "domain"), read_side))
    sides = {};
  absl::string_view kind = sides.kind;
  const auto read_kind = [&](Field field) {
    if (field.key == kDomainKindAttribute) kind = Unquoted(field.value);
  };
  if (VisitFields(FindAttribute(domain.attributes, "frontend_attributes"),
                  read_kind))
    sides.kind = kind;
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
