#ifndef HLOFUZZ_SUBJECT_XLA_VERIFIER_H_
#define HLOFUZZ_SUBJECT_XLA_VERIFIER_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/module.h"

namespace hlofuzz {

// Runs XLA's parser and verifier on the module's text. By default the verifier
// refuses a channel that different opcodes share, which newer JAX writes.
absl::Status VerifyWithXla(const Module& module, bool unique_channels);

// See Verifier::Adapt.
absl::StatusOr<std::vector<std::string>> AdaptToXla(Module& module,
                                                    absl::string_view source);

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_XLA_VERIFIER_H_
