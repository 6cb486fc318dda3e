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

DomainSides ParseSides(absl::string_view text) {
  DomainSides sides;
  const auto read_side = [&](Field field) {
    if (field.key == "kind") sides.kind = Unquoted(field.value);
    if (field.key == "exit") sides.operand_side = field.value;
    if (field.key == "entry") sides.user_side = field.value;
  };
  return VisitFields(text, read_side) ? sides : DomainSides{};
}

DomainSides WithOwnKind(const Instruction& domain, DomainSides sides) {
  absl::string_view kind = sides.kind;
  const auto read_kind = [&](Field field) {
    if (field.key == kDomainKindAttribute) kind = Unquoted(field.value);
  };
  if (VisitFields(FindAttribute(domain.attributes, "frontend_attributes"),
                  read_kind))
    sides.kind = kind;
  return sides;
}

}  // namespace

DomainSides SidesOf(const Instruction& domain) {
  return WithOwnKind(domain,
                     ParseSides(FindAttribute(domain.attributes, "domain")));
}

DomainSides SidesReader::Of(const Instruction& domain) {
  const absl::string_view text = FindAttribute(domain.attributes, "domain");
  auto known = by_text_.find(text);
  if (known == by_text_.end()) {
    known = by_text_.try_emplace(std::string(text)).first;
    known->second = ParseSides(known->first);
  }
  // What was parsed views the key, and the result must view the domain.
  const char* key = known->first.data();
  DomainSides sides = known->second;
  for (absl::string_view* part :
       {&sides.kind, &sides.operand_side, &sides.user_side}) {
    const std::less<> precedes;
    if (precedes(part->data(), key) ||
        !precedes(part->data(), key + text.size()))
      continue;
    *part = text.substr(part->data() - key, part->size());
  }
  return WithOwnKind(domain, sides);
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
