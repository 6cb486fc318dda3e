#ifndef HLOFUZZ_REFERENCE_DOMAINS_H_
#define HLOFUZZ_REFERENCE_DOMAINS_H_

#include <set>
#include <string>
#include <vector>

#include "hlo/domain.h"
#include "hlo/module.h"

namespace hlofuzz::reference {

using IdSet = std::set<InstructionId>;

// The domains of a kind; of every kind if it is empty.
IdSet DomainsOfKind(const Module& module, absl::string_view kind);

// The regions left by cutting at `cuts`. Their lists are in order of id.
std::vector<Region> Regions(const Module& module, ComputationId computation,
                            const IdSet& cuts);

// The kinds and metadata that the boundaries show a region. It is consistent if
// there is at most one.
std::set<std::string> MetadataShown(const Module& module, const Region& region);
std::string DescribeMetadata(absl::string_view kind,
                             absl::string_view metadata);

// The module after `domains` are removed, with one valid choice of control
// edges: whatever came before a domain comes before whatever followed it.
Module WithoutDomains(const Module& module, const IdSet& domains);

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_DOMAINS_H_
