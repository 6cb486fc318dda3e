#include "properties/domains/export.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "generators/domains/steps.h"
#include "properties/domains/regions.h"
#include "reference/domains.h"

namespace hlofuzz {
namespace {

constexpr TestHelper kOtherKindHelper = {R"(
// The parser knows only the kind "sharding".
class OtherMetadata : public DomainMetadata {
 public:
  OtherMetadata(std::string kind, std::string text) : kind_(kind), text_(text) {}
  std::unique_ptr<DomainMetadata> Clone() const override {
    return std::make_unique<OtherMetadata>(kind_, text_);
  }
  absl::string_view Kind() const override { return kind_; }
  bool Matches(const DomainMetadata& other) const override {
    return other.Kind() == kind_ && other.ToString() == text_;
  }
  size_t Hash() const override { return absl::HashOf(text_); }
  std::string ToString() const override { return text_; }

 private:
  std::string kind_, text_;
};

void SetKind(HloInstruction* domain, const char* kind, const char* operand_side,
             const char* user_side) {
  HloComputation* computation = domain->parent();
  HloInstruction* other = computation->AddInstruction(HloInstruction::CreateDomain(
      domain->shape(), domain->mutable_operand(0),
      std::make_unique<OtherMetadata>(kind, operand_side),
      std::make_unique<OtherMetadata>(kind, user_side)));
  other->SetAndSanitizeName(domain->name());
  for (HloInstruction* user : computation->instructions()) {
    for (int64_t i : user->OperandIndices(domain)) {
      ASSERT_EQ(user->ReplaceOperandWith(i, other), absl::OkStatus());
    }
  }
  if (domain->IsRoot()) computation->set_root_instruction(other);
  ASSERT_EQ(other->CopyAllControlDepsFrom(domain), absl::OkStatus());
  ASSERT_EQ(domain->DropAllControlDeps(), absl::OkStatus());
  ASSERT_EQ(computation->RemoveInstruction(domain), absl::OkStatus());
}
)"};

constexpr TestHelper kDescribeHelper = {R"(
// Its members, those that it lists, and the domains that enter and leave it.
std::string Describe(const DomainMetadata::Domain& region) {
  const auto names = [](const auto& instructions) {
    std::multiset<absl::string_view> sorted;
    for (auto* instruction : instructions) sorted.insert(instruction->name());
    return absl::StrJoin(sorted, ",");
  };
  return absl::StrCat(names(region.reach_set), " | ", names(region.instructions),
                      " | ", names(region.enter_domains), " | ",
                      names(region.exit_domains));
}
)"};

constexpr TestHelper kOrderingsHelper = {R"(
// Fusions are left out, since XLA may merge their parameters.
std::set<std::string> Orderings(const HloModule& module) {
  std::set<std::string> orderings;
  for (const HloComputation* computation : module.MakeNonfusionComputations()) {
    for (const HloInstruction* a : computation->instructions()) {
      for (const HloInstruction* b : computation->instructions()) {
        if (a->opcode() != HloOpcode::kDomain &&
            b->opcode() != HloOpcode::kDomain && HasPath(a, b)) {
          orderings.insert(absl::StrCat(a->name(), " -> ", b->name()));
        }
      }
    }
  }
  return orderings;
}
)"};

std::string Describe(const Module& module, const Region& region) {
  std::vector<std::string> lists;
  for (const auto* ids : {&region.members, &region.instructions,
                          &region.entering, &region.leaving}) {
    std::multiset<std::string> names;
    for (InstructionId id : *ids) names.insert(module[id].name);
    lists.push_back(absl::StrJoin(names, ","));
  }
  return absl::StrJoin(lists, " | ");
}

// The test has put what it saw in `regions`.
void ExpectRegions(TestBody& test, const std::vector<Region>& expected) {
  test.Say("const std::multiset<std::string> expected = {");
  for (const Region& region : expected) {
    test.Say("    $0,",
             StringLiteral(Describe(test.test_case().module, region)));
  }
  test.Say("};\nEXPECT_EQ(regions, expected);");
}

void UseDescribe(TestBody& test) {
  test.Include("absl/strings/str_join.h");
  test.Use(kDescribeHelper);
  test.Say("std::multiset<std::string> regions;");
}

void ExpectMetadataIds(TestBody& test, const std::vector<Region>& regions) {
  const Module& module = test.test_case().module;
  for (const Region& a : regions) {
    const auto shown = reference::MetadataShown(module, a);
    for (const Region& b :
         absl::MakeSpan(&a, regions.data() + regions.size())) {
      const auto other = reference::MetadataShown(module, b);
      if (a.instructions.empty() || b.instructions.empty() ||
          shown.size() > 1 || other.size() > 1)
        continue;
      test.Say(
          "EXPECT_$0(map->GetDomainMetadataId($1),\n          "
          "map->GetDomainMetadataId($2));",
          shown == other ? "EQ" : "NE",
          test.Get(module[a.instructions[0]].name),
          test.Get(module[b.instructions.back()].name));
    }
  }
}

void ExpectRegions(TestBody& test, const std::string& kind,
                   const reference::IdSet& cuts) {
  const std::vector<Region> regions = AllRegions(test.test_case().module, cuts);
  test.Include("xla/service/hlo_domain_map.h");
  test.Say("const auto map = HloDomainMap::Create(module.get(), $0).value();",
           kind);
  if (test.Checks({"wrong-regions"})) {
    UseDescribe(test);
    test.Say(
        "for (const auto& region : map->GetDomains()) "
        "regions.insert(Describe(*region));");
    ExpectRegions(test, regions);
  }
  if (test.Checks({"wrong-region-query"})) {
    test.Say(R"(for (HloComputation* computation : module->computations()) {
  for (HloInstruction* a : computation->instructions()) {
    const int64_t id = map->GetDomainId(a);
    EXPECT_EQ(map->IsDomainInstruction(a), id < 0) << a->name();
    for (HloInstruction* b : computation->instructions()) {
      EXPECT_EQ(map->InSameDomain(a, b),
                id >= 0 && map->GetDomains().at(id)->reach_set.contains(b));
    }
    EXPECT_EQ(map->InSameDomain(a, a), id >= 0) << a->name();
  }
})");
  }
  if (test.Checks({"region-out-of-order"})) {
    test.Use(kHasPathHelper);
    test.Say(R"(for (const auto& region : map->GetDomains()) {
  const auto& list = region->instructions;
  for (size_t i = 0; i < list.size(); ++i) {
    for (size_t j = 0; j < i; ++j) EXPECT_FALSE(HasPath(list[i], list[j]));
  }
})");
  }
  if (test.Checks({"wrong-metadata-id"})) ExpectMetadataIds(test, regions);
}

void CheckVerifier(TestBody& test) {
  const Case& test_case = test.test_case();
  std::vector<std::string> kinds = KindsOf(test_case);
  const bool is_consistent = !FindMismatchOfKinds(test_case, kinds);
  for (std::string& kind : kinds)
    kind = absl::StrCat("std::string(", StringLiteral(kind), ")");
  test.Include("xla/service/hlo_domain_verifier.h");
  test.Say(
      "const auto changed = HloDomainVerifier({$0}).Run(module.get(), $1);",
      absl::StrJoin(kinds, ", "), test.ChosenThreads());
  test.Say(is_consistent ? "ASSERT_EQ(changed.status(), "
                           "absl::OkStatus());\nEXPECT_FALSE(*changed);"
                         : "EXPECT_FALSE(changed.ok());");
}

void NoteOrderings(TestBody& test) {
  if (!test.Checks({"removal-changes-order"})) return;
  test.Use(kHasPathHelper);
  test.Use(kOrderingsHelper);
  test.Say("const auto orderings = Orderings(*module);");
}

void CheckRemoved(TestBody& test, const reference::IdSet& removed) {
  const Module& before = test.test_case().module;
  for (InstructionId id : removed)
    test.Say("EXPECT_EQ($0, nullptr);", test.Get(before[id].name));
  if (test.Checks({"removal-changes-order"}))
    test.Say("EXPECT_EQ(Orderings(*module), orderings);");
  if (!test.Checks({"removal-changes-graph"})) return;
  const Module after = reference::WithoutDomains(before, removed);
  for (ComputationId id : after.ComputationIds()) {
    const Computation& computation = after.computations[id];
    if (computation.is_fusion) continue;
    test.Say("EXPECT_EQ($0->root_instruction(), $1);",
             test.GetComputation(computation.name),
             test.Get(after[computation.root].name));
    for (InstructionId member : computation.instructions) {
      const Instruction& user = after[member];
      test.Say("ASSERT_NE($0, nullptr);", test.Get(user.name));
      for (size_t i = 0; i < user.operands.size() && user.opcode != "fusion";
           ++i) {
        test.Say("EXPECT_EQ($0->operand($1), $2);", test.Get(user.name), i,
                 test.Get(after[user.operands[i]].name));
      }
    }
  }
}

void CheckRemover(TestBody& test, const std::string& kind) {
  const Case& test_case = test.test_case();
  const reference::IdSet domains = DomainsInScope(test_case);
  const std::vector<Region> regions = RegionsInScope(test_case, domains);
  const bool checks_regions = test.Checks({"wrong-regions"});
  NoteOrderings(test);
  if (checks_regions) UseDescribe(test);
  test.Say(
      "HloDomainRemover remover($0, [&](const auto& region, const auto* "
      "metadata) {",
      kind);
  if (checks_regions) test.Say("  regions.insert(Describe(region));");
  if (test.Checks({"normalizer-gets-wrong-metadata"})) {
    test.Say(
        R"(  EXPECT_EQ(metadata == nullptr, region.enter_domains.empty() && region.exit_domains.empty());
  for (auto* d : region.enter_domains) EXPECT_TRUE(metadata && metadata->Matches(d->user_side_metadata()));
  for (auto* d : region.exit_domains) EXPECT_TRUE(metadata && metadata->Matches(d->operand_side_metadata()));)");
  }
  const std::string run =
      absl::Substitute("remover.Run(module.get(), $0)", test.ChosenThreads());
  if (test.Broke("normalizer-error-lost")) {
    size_t failing_call = 0;
    std::ignore = absl::SimpleAtoi(test_case.Setting(verb::kFailNormalizer),
                                   &failing_call);
    return test.Say(R"(  static int calls = 0;
  return ++calls == $0 ? absl::DataLossError("") : absl::OkStatus();
});
EXPECT_EQ($1.status().code(), absl::StatusCode::kDataLoss);)",
                    failing_call, run);
  }
  test.Say("  return absl::OkStatus();\n});\nconst auto changed = $0;", run);
  if (FindMismatch(test_case.module, regions))
    return test.Say("EXPECT_FALSE(changed.ok());");
  test.Say(
      "ASSERT_EQ(changed.status(), absl::OkStatus());\nEXPECT_EQ(*changed, "
      "$0);",
      !domains.empty());
  if (checks_regions) ExpectRegions(test, regions);
  CheckRemoved(test, domains);
  test.Say("EXPECT_FALSE($0.value());", run);
}

void CheckExits(TestBody& test, const std::string& kind,
                reference::IdSet exits) {
  const Module& module = test.test_case().module;
  const absl::string_view wrapped =
      test.test_case().Setting(verb::kRemoveExits);
  std::erase_if(exits, [&](InstructionId id) {
    return module[module[id].operands[0]].name != wrapped;
  });
  NoteOrderings(test);
  test.Say(R"(const auto count = HloDomainRemover::RemoveExitDomains($0, $1);
ASSERT_EQ(count.status(), absl::OkStatus());
EXPECT_EQ(*count, $2);)",
           test.Get(wrapped), kind, exits.size());
  CheckRemoved(test, exits);
}

// Gives the case's kind as a literal.
std::string ParseWithKinds(TestBody& test) {
  const Module& module = test.test_case().module;
  test.ParseModule();
  for (InstructionId id : reference::DomainsOfKind(module, "")) {
    const DomainSides sides = SidesOf(module[id]);
    if (sides.kind == kShardingKind) continue;
    test.Use(kOtherKindHelper);
    test.Say("SetKind($0, $1, $2, $3);", test.Get(module[id].name),
             StringLiteral(sides.kind),
             StringLiteral(CanonicalMetadata(sides.operand_side)),
             StringLiteral(CanonicalMetadata(sides.user_side)));
  }
  return StringLiteral(KindOf(test.test_case()));
}

}  // namespace

absl::Status WriteDomainMapTest(TestBody& test) {
  const std::string kind = ParseWithKinds(test);
  ExpectRegions(test, kind, DomainsInScope(test.test_case()));
  return absl::OkStatus();
}

absl::Status WriteDomainVerifyTest(TestBody& test) {
  ParseWithKinds(test);
  CheckVerifier(test);
  return absl::OkStatus();
}

absl::Status WriteDomainRemoveTest(TestBody& test) {
  const std::string kind = ParseWithKinds(test);
  test.Include("xla/service/hlo_domain_remover.h");
  CheckRemover(test, kind);
  return absl::OkStatus();
}

absl::Status WriteDomainExitsTest(TestBody& test) {
  const std::string kind = ParseWithKinds(test);
  test.Include("xla/service/hlo_domain_remover.h");
  CheckExits(test, kind, DomainsInScope(test.test_case()));
  return absl::OkStatus();
}

}  // namespace hlofuzz
