// Subject had a virtual method for each capability. A subclass may still
// override those, and a caller may still use them on any subject.

#ifndef HLOFUZZ_COMPAT_OLD_SUBJECT_H_
#define HLOFUZZ_COMPAT_OLD_SUBJECT_H_

#include "compat/old_names.h"
#include "subject/graphs.h"
#include "subject/verifier.h"

namespace hlofuzz {

class Builder;
class Loader;
class Passes;
class Tokens;
class Trackers;

class OldSubjectMethods : public Graphs, public Verifier {
 public:
  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override;
  int64_t max_map_size() const override;
  absl::Status Validate(const Module& module) const override;
  virtual absl::StatusOr<std::vector<std::string>> Admit(
      Module& module, absl::string_view source) const;

  virtual const Loader* loader() const;
  virtual const Builder* builder() const;
  virtual const Trackers* trackers() const;
  virtual const Tokens* tokens() const;
  virtual const Passes* passes() const;

 protected:
  const void* FindByOldMethods(const void* key) const;

 private:
  absl::StatusOr<std::vector<std::string>> Adapt(
      Module& module, absl::string_view source) const override {
    return Admit(module, source);
  }

  template <typename Capability>
  const Capability* Offered() const;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_COMPAT_OLD_SUBJECT_H_
