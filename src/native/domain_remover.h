#ifndef HLOFUZZ_NATIVE_DOMAIN_REMOVER_H_
#define HLOFUZZ_NATIVE_DOMAIN_REMOVER_H_

#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "hlo/domain.h"
#include "hlo/module.h"

namespace hlofuzz::native {

// May change the attributes of the region's instructions, but not the graph.
using Normalizer = absl::FunctionRef<absl::Status(
    const Region&, std::optional<absl::string_view> metadata)>;

// Verifies and normalizes each region, then removes every domain of `kind`, or
// of any kind if that is empty. Control edges move so that the other
// instructions stay ordered as they were. Returns whether it removed anything;
// after an error, it hasn't.
absl::StatusOr<bool> RemoveDomains(Module& module, absl::string_view kind,
                                   Normalizer normalizer);
// The same, in the computations of some threads.
absl::StatusOr<bool> RemoveDomainsOn(const Threads& threads, Module& module,
                                     absl::string_view kind,
                                     Normalizer normalizer);

// Removes the domains of `kind` whose operand is `id`, and returns how many.
int64_t RemoveExitDomains(Module& module, InstructionId id,
                          absl::string_view kind);

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_DOMAIN_REMOVER_H_
