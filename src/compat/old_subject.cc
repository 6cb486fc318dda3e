#include "compat/old_subject.h"

#include "subject/subject.h"

namespace hlofuzz {

// NOLINTBEGIN(misc-no-recursion): a subject has old methods or capabilities.
template <typename Capability>
const Capability* OldSubjectMethods::Offered() const {
  const auto& subject = static_cast<const Subject&>(*this);
  return subject.has_old_methods_ ? nullptr : subject.Get<Capability>();
}

absl::StatusOr<std::unique_ptr<LoadedModule>> OldSubjectMethods::Load(
    const Module& module) const {
  if (const auto* graphs = Offered<Graphs>()) return graphs->Load(module);
  return Skip("the subject loads no graphs");
}

int64_t OldSubjectMethods::max_map_size() const {
  const auto* graphs = Offered<Graphs>();
  return graphs != nullptr ? graphs->max_map_size() : Graphs::max_map_size();
}

absl::Status OldSubjectMethods::Validate(const Module& module) const {
  const auto* verifier = Offered<Verifier>();
  return verifier != nullptr ? verifier->Validate(module) : absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> OldSubjectMethods::Admit(
    Module& module, absl::string_view source) const {
  if (const auto* verifier = Offered<Verifier>())
    return verifier->Adapt(module, source);
  return std::vector<std::string>();
}

const Loader* OldSubjectMethods::loader() const { return Offered<Loader>(); }
const Builder* OldSubjectMethods::builder() const { return Offered<Builder>(); }
const Trackers* OldSubjectMethods::trackers() const {
  return Offered<Trackers>();
}
const Tokens* OldSubjectMethods::tokens() const { return Offered<Tokens>(); }
const Passes* OldSubjectMethods::passes() const { return Offered<Passes>(); }

const void* OldSubjectMethods::FindByOldMethods(const void* key) const {
  if (key == &Subject::kKeyOf<Graphs>) return static_cast<const Graphs*>(this);
  if (key == &Subject::kKeyOf<Verifier>)
    return static_cast<const Verifier*>(this);
  if (key == &Subject::kKeyOf<Loader>) return loader();
  if (key == &Subject::kKeyOf<Builder>) return builder();
  if (key == &Subject::kKeyOf<Trackers>) return trackers();
  if (key == &Subject::kKeyOf<Tokens>) return tokens();
  if (key == &Subject::kKeyOf<Passes>) return passes();
  return nullptr;
}
// NOLINTEND(misc-no-recursion)

}  // namespace hlofuzz
