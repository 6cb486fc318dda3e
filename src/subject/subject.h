// An implementation under test: an identity, and capabilities. A capability is
// a small interface with a header in this folder, or in a component's. An
// adapter implements it, and only translates: it never judges.

#ifndef HLOFUZZ_SUBJECT_SUBJECT_H_
#define HLOFUZZ_SUBJECT_SUBJECT_H_

#include <string>
#include <utility>
#include <vector>

#include "base/status.h"
#include "compat/old_subject.h"

namespace hlofuzz {

struct Identity {
  std::string name;
  // Its release, such as "2.19.1".
  std::string version = {};
  // What it compiles for, if it does.
  std::string device = {};
  // What exactly is under test, for reports.
  std::string description = {};
  // The processor's instruction set, if its machine code depends on that.
  std::string isa = {};
};

class Subject : public OldSubjectMethods {
 public:
  // It has the capabilities of `base`, if there is one, but for those that it
  // offers itself.
  explicit Subject(Identity identity, const Subject* base = nullptr)
      : identity_(std::move(identity)), base_(base) {}

  virtual std::string name() const { return identity_.name; }
  virtual std::string description() const { return identity_.description; }
  const std::string& version() const { return identity_.version; }
  Identity identity() const {
    return {name(), version(), identity_.device, description(), identity_.isa};
  }

  // Null if it lacks the capability.
  template <typename Capability>
  const Capability* Get() const {  // NOLINT(misc-no-recursion): see Find.
    return static_cast<const Capability*>(Find(&kKeyOf<Capability>));
  }
  // For a property that applies only to subjects that have it.
  template <typename Capability>
  const Capability& Need() const {
    return *Get<Capability>();
  }

  // `capability` must outlive this.
  template <typename Capability>
  void Offer(const std::type_identity_t<Capability>& capability) {
    capabilities_.emplace_back(&kKeyOf<Capability>, &capability);
  }

  // Lets a subject turn down a property for which it has the capabilities.
  // NOLINTNEXTLINE(misc-no-recursion): as deep as subjects are based on others.
  virtual bool Takes(absl::string_view property) const {
    return base_ == nullptr || base_->Takes(property);
  }
  // The same implementation, if this one is made to take rare paths often.
  virtual const Subject& ForBenchmarks() const { return *this; }

 protected:
  // For a subclass that overrides OldSubjectMethods instead.
  Subject() : has_old_methods_(true) {}

 private:
  friend class OldSubjectMethods;

  // Its address stands for the type.
  template <typename Capability>
  static inline char kKeyOf = 0;

  const void* Find(const void* key) const;

  Identity identity_;
  const Subject* base_ = nullptr;
  std::vector<std::pair<const void*, const void*>> capabilities_;
  bool has_old_methods_ = false;
};

// "jaxlib" for "jaxlib@0.9.0". The releases of a subject share that name in
// stored files.
inline std::string FamilyOf(absl::string_view name) {
  return std::string(name.substr(0, name.find('@')));
}

// For Property::applies_to, as in Offers<Loader, Builder>.
template <typename... Capabilities>
bool Offers(const Subject& subject) {
  return (subject.Get<Capabilities>() && ...);
}

// Null if there is none of that name.
const Subject* FindSubject(absl::Span<const Subject* const> subjects,
                           absl::string_view name);

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_SUBJECT_H_
